"""What a check says of a sentence."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

Verdict = Literal[
    "retracted", "unknown_source", "number_mismatch", "contradicted", "not_found", "unsure",
    "supported",
]  # fmt: skip
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""The worst first."""


class Checked(NamedTuple):
    verdict: Verdict
    reason: str = ""
    source_id: str = ""
    quote: str = ""
    """The nearest passage, in the source's own characters."""
    location: str = ""
    firm: bool = False
    """Code is sure of this fault, so no model is asked about it."""

    @property
    def is_fault(self) -> bool:
        return self.verdict not in ("supported", "unsure")


def worst(results: Iterable[Checked]) -> Checked:
    return min(results, key=lambda result: VERDICTS.index(result.verdict))
