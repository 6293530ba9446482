"""Writing a part of the report from claims."""

from collections import Counter
from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.views import ClaimView
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.engine import Role
from litmake.records.question import Audience

Part = Literal["answer", "summary", "section"]

_SINGLES_SHOWN: dict[Part, int] = {"answer": 5, "summary": 5, "section": 20}
"""Of a unit's claims with one study. The report's tables have them all."""


class DraftSentence(Model):
    text: str = Field(description="One sentence of plain text, with no citation marks in it.")
    findings: list[str] = Field(description="The ids of the findings that bear it out.")


class DraftParagraph(Model):
    sentences: list[DraftSentence]


class Draft(Model):
    paragraphs: list[DraftParagraph]


class WriteProse(Task[Draft]):
    name: ClassVar[str] = "write_prose"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = Draft
    shared: ClassVar[tuple[str, ...]] = ("question", "audience", "claims")
    max_tokens: ClassVar[int] = 12000

    question: str
    audience: Audience
    part: Part
    claims: list[ClaimView]
    """The weightiest first."""
    previous: Draft | None = None
    issues: list[Removed] = []
    """What failed in `previous`. One with no text is a fault of the whole."""

    def for_model(self) -> "WriteProse":
        singles: Counter[str] = Counter()
        shown = []
        for claim in self.claims:
            singles[claim.unit] += claim.studies.total == 1
            if claim.studies.total > 1 or singles[claim.unit] <= _SINGLES_SHOWN[self.part]:
                shown.append(claim)
        return self.model_copy(update={"claims": shown})
