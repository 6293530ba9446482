"""Dividing a review into sections that each argue a thesis."""

from typing import ClassVar

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.claims import Confidence
from litmake.records.engine import Effort, Role
from litmake.records.findings import ComparatorKind, Direction
from litmake.records.outline import SectionIdea
from litmake.records.question import Audience


class ClaimDigest(Model):
    text: str
    confidence: Confidence
    outcome: str
    subject: str
    comparator: str = ""
    comparator_kind: ComparatorKind | None = None
    direction: Direction | None = None
    papers: list[str]


class UnitDigest(Model):
    id: str
    name: str
    claims: list[ClaimDigest]
    """The weightiest first."""
    papers: list[str]


class OutlineDraft(Model):
    sections: list[SectionIdea]


class PlanOutline(Task[OutlineDraft]):
    name: ClassVar[str] = "plan_outline"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = OutlineDraft
    effort: ClassVar[Effort] = "high"

    question: str
    audience: Audience
    subjects: list[str]
    units: list[UnitDigest]
    recent: list[str]
    reviews: list[str]
    papers_wanted: int
    recent_wanted: int
    previous: OutlineDraft | None = None
    issues: list[str] = []
