"""What the devil's advocate raised, and what came of it."""

from typing import Literal

from litmake.records.base import Model

Coherence = Literal["STRONG", "ADEQUATE", "WEAK_DOCUMENTED"]
Themes = Literal["VALID", "QUESTIONABLE_DOCUMENTED", "INVALID"]
Flow = Literal["LOGICAL", "NEEDS_WORK_NOTED"]


class Challenge(Model):
    text: str
    kind: Literal["strategic", "tactical"]
    raised_by: Literal["code", "model"]
    outcome: Literal["open", "resolved", "conceded"] = "open"
    findings: list[str] = []
    """Those that it is about."""


class ChallengeCounts(Model):
    strategic_count: int
    tactical_count: int
    resolved_count: int


class Debate(Model):
    exchanges_completed: int = 0
    raised: list[Challenge] = []
    uncertainty_notes: list[str] = []
    """What was conceded or stays open. The deliverable prints these."""


class SectionDebate(Debate):
    """Stage 6c."""

    section_id: str
    status: Literal["PASS", "PASS_WITH_UNCERTAINTY"]
    thesis: str
    thesis_identified: bool
    fundamentally_weak: bool
    challenges: ChallengeCounts


class StrategicAssessment(Model):
    thesis_coherence: Coherence
    cross_cutting_themes: Themes
    argument_flow: Flow


class DocumentDebate(Debate):
    """Stage 7.5."""

    status: Literal["PASS", "PASS_WITH_UNCERTAINTY", "SKIPPED"]
    trigger_reason: str
    document_thesis: str = ""
    strategic_assessment: StrategicAssessment | None = None
    """None if the engine cannot judge it."""
