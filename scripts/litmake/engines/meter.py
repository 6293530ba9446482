"""A cap on the tokens that an engine's calls may use."""

from collections.abc import Mapping, Sequence


class OutOfBudgetError(Exception):
    """The next calls might not fit. None of them was made."""


class Meter:
    """A stored call counts at its recorded size, so a replay stops where the run did."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._sizes: dict[str, int] = {}

    @property
    def used(self) -> int:
        return sum(self._sizes.values())

    def admit(self, largest: Mapping[str, int]) -> None:
        """`largest` is what each call of a batch may come to, by its key."""
        wanted = sum(size for key, size in largest.items() if key not in self._sizes)
        if wanted and self.used + wanted > self.limit:
            raise OutOfBudgetError

    def count(self, key: str, tokens: int) -> None:
        self._sizes[key] = tokens

    def shares(self, weights: Sequence[int]) -> list["Meter"]:
        """What is left, split among workers before any of them starts."""
        left = max(self.limit - self.used, 0)
        return [Meter(left * weight // sum(weights)) for weight in weights]

    def absorb(self, share: "Meter") -> None:
        self._sizes |= share._sizes
