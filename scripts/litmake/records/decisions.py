"""`decisions.yaml`: what the user has decided."""

from typing import Literal

from litmake.records.base import Model

Correction = Literal["drop", "increase", "decrease", "no_difference"]
SectionChoice = Literal["accept", "adjust", "reassign", "remove"]
AdvocateChoice = Literal["accept", "rewrite", "restructure", "abort"]
Awaited = Literal["scope", "reviews", "outline", "synthesis"]

ADVOCATE_STAGES = ("6c", "7.5")


class Decision(Model):
    what: str
    """A finding's id, a section's id, something to approve, or a stage of the devil's advocate."""
    decision: Literal[Correction, SectionChoice, AdvocateChoice, "approve"]
    unit: str = ""
    """The only unit that a correction concerns. If empty, every unit is read again."""
    timestamp: str = ""
    content: str = ""
    """Digest of what was approved."""
    issues: list[str] = []
    """The checks that had failed."""
    sections: list[str] = []
    """Those that the devil's advocate had objected to."""
    thresholds: dict[str, int] = {}
    model: str = ""
    guidance: str = ""


class Approval(Model):
    """A gate's wait for a person."""

    what: Awaited
    approved: list[str] = []
    """Digests of the contents that have been approved."""
    auto: bool = False
