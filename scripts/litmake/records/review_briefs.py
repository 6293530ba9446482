"""The briefs of the jobs that only a REVIEW has. See `briefs`."""

from datetime import date

from litmake.records.base import Model
from litmake.records.briefs import GateBrief, UnitsBrief
from litmake.records.gates import CheckRule
from litmake.records.question import Audience
from litmake.records.research import ResearchBrief


class ReviewsBrief(UnitsBrief):
    fewest: int
    """With fewer reviews the build halts, so none is read."""


class Targets(Model):
    """What a section needs."""

    as_of: date
    papers: int
    recent_papers: int


class OutlineBrief(UnitsBrief):
    audience: Audience
    edit: str | None
    targets: Targets
    rules: dict[str, CheckRule]


class OutlineGateBrief(GateBrief):
    removed: list[str]


class AssignBrief(UnitsBrief):
    removed: list[str]
    edited: list[str]
    targets: Targets
    research: ResearchBrief | None
    """None if there is nowhere to look for more papers."""


class PartGateBrief(Model):
    section: str
    rules: dict[str, CheckRule]
    as_of: date


class PartBrief(PartGateBrief):
    audience: Audience
    edit: str | None


class ArticleBrief(UnitsBrief):
    """For the jobs that see the whole text."""

    audience: Audience
    as_of: date


class SynthesisBrief(ArticleBrief):
    edits: dict[str, str]
    rules: dict[str, CheckRule]
    high_stakes: bool


class PolishBrief(ArticleBrief):
    report: str
    outlined: bool
    """The text was written from an outline, and is no draft of the user's."""


class FinalGateBrief(GateBrief):
    drafted: bool = True
    """The text began as the engine's draft, and has been through gate 6b."""
    is_review: bool = False
