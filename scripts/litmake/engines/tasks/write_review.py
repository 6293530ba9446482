"""Writing one part of a review article."""

from collections import Counter
from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_prose import DraftParagraph
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.engine import Role
from litmake.records.outline import Angle
from litmake.records.question import Audience

ReviewPart = Literal["introduction", "body", "transition", "themes", "conclusion"]

_SINGLES_SHOWN = 12
"""Of a unit's claims with one study, to a writer who sees every unit."""


class ReviewParagraph(DraftParagraph):
    survey: bool = Field(default=False, description="It is part of the survey of recent work.")


class ReviewDraft(Model):
    paragraphs: list[ReviewParagraph]


class SectionView(Model):
    title: str
    topics: list[str]
    angle: Angle = "results"
    thesis: str = ""
    leading: str = ""
    """The text of the claim that is closest to its thesis."""


class WriteReview(Task[ReviewDraft]):
    name: ClassVar[str] = "write_review"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = ReviewDraft
    shared: ClassVar[tuple[str, ...]] = ("question", "audience", "subjects", "claims", "others")
    max_tokens: ClassVar[int] = 24000

    question: str
    audience: Audience
    subjects: list[str]
    part: ReviewPart
    sections: list[SectionView]
    claims: list[ClaimView] = []
    others: list[FindingView] = []
    """One finding of each paper that no claim counts."""
    recent: list[str] = []
    """The ids of the findings that the survey of recent work is about."""
    last_year: bool = False
    """Their papers are from the last twelve months, and not merely the newest."""
    reviews: list[FindingView] = []
    papers: int = 0
    words: int = 0
    previous: ReviewDraft | None = None
    issues: list[Removed] = []

    def for_model(self) -> "WriteReview":
        if self.part == "body":
            return self
        singles: Counter[str] = Counter()
        leading, shown = {section.leading for section in self.sections}, []
        for claim in self.claims:
            singles[claim.unit] += claim.studies.total == 1
            is_minor = claim.studies.total == 1 and singles[claim.unit] > _SINGLES_SHOWN
            shown += [claim] if claim.text in leading or not is_minor else []
        return self.model_copy(update={"claims": shown})
