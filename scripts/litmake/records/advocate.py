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
    printable: bool = True
    """False if a model's words failed the sentence rule, so that a deliverable must omit them."""


class Limits(Model):
    """`config/advocate.yaml`."""

    old_after_years: int
    small_under: int
    added_percent: int


class ChallengeCounts(Model):
    strategic_count: int
    tactical_count: int
    resolved_count: int


class Debate(Model):
    exchanges_completed: int = 0
    raised: list[Challenge] = []
    uncertainty_notes: list[str] = []
    """What was conceded or stays open. The deliverable prints these."""

    @property
    def unsettled(self) -> list[Challenge]:
        return [challenge for challenge in self.raised if challenge.outcome != "resolved"]


class SectionDebate(Debate):
    """Stage 6c."""

    section_id: str
    title: str
    status: Literal["PASS", "PASS_WITH_UNCERTAINTY"]
    thesis: str
    thesis_identified: bool
    fundamentally_weak: bool
    judged: bool
    """A model took part. Code alone never finds a thesis fundamentally weak."""
    challenges: ChallengeCounts

    @property
    def is_disputed(self) -> bool:
        """A strategic challenge was neither met nor conceded."""
        return any(c.kind == "strategic" and c.outcome == "open" for c in self.raised)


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
