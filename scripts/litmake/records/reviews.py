"""The review articles that came before this one."""

from typing import ClassVar, Literal

from litmake.records.base import Artifact, Model
from litmake.records.findings import Finding
from litmake.records.searches import Search
from litmake.records.sources import Source

Aspect = Literal["aim", "conclusion", "open question"]

ANNOTATION = "from an earlier review"
"""The `note` of a finding that annotates one. Its `outcome` is an `Aspect`."""


class EarlierReview(Model):
    source: Source
    found_by: list[str]
    """The strategies that found it."""
    citations: int | None = None
    annotation: list[Finding] = []
    cycles: list[list[str]] = []
    """What failed in each attempt at the annotation."""

    @property
    def converged(self) -> bool:
        return len(self.found_by) > 1


class Reviews(Artifact):
    schema_name: ClassVar[str] = "reviews"

    reviews: list[EarlierReview]
    """Those that the article builds on, the best established first."""
    passed_over: dict[str, str] = {}
    """Why each other review was not taken, by source id."""
    searches: list[Search]
    converged: list[str] = []
    """Source ids."""
