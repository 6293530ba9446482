"""What model calls have used and cost."""

from litmake.records.base import Model


class Usage(Model):
    calls: int = 0
    """Billed requests, those with an unusable reply included."""
    input_tokens: int = 0
    """Input that was neither read from the prompt cache nor written to it."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0

    @property
    def prompt_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens

    def __add__(self, other: "Usage") -> "Usage":
        # Rounding keeps a sum of dollars the same in whatever order the calls end.
        sums = {name: round(value + getattr(other, name), 10) for name, value in self}
        return Usage(**sums)


class Spending(Model):
    """Over the whole life of a run's folder."""

    total: Usage = Usage()
    stages: dict[str, Usage] = {}
