"""Gates: their checks as configured, and their results."""

from typing import ClassVar, Literal

from litmake.records.advocate import DocumentDebate, SectionDebate
from litmake.records.base import Artifact, Model

CheckType = Literal["automated", "judgment"]
GateStatus = Literal["pending", "passed", "failed", "skipped", "not_checked"]


class CheckRule(Model):
    type: CheckType = "automated"
    blocking: bool
    threshold: int | None = None
    # The rest comes from the quality floor and the user's decisions, never from a config file.
    key: str = ""
    """Its place in the config."""
    floor: bool = False
    """No failure can be waived."""
    least: int | None = None
    """A value under this cannot be waived."""
    waived: bool = False
    adjusted_from: int | None = None


class Check(Model):
    name: str
    type: CheckType
    blocking: bool
    floor: bool = False
    passed: bool | None
    value: int | None = None
    threshold: int | None = None
    details: str = ""
    cure: str = ""
    least: int | None = None
    """The floor under the threshold."""
    waived: bool = False
    adjusted_from: int | None = None
    """The threshold before the user adjusted it."""

    @property
    def blocks(self) -> bool:
        return self.blocking and self.passed is False and not self.waived


class GateResult(Model):
    stage: str
    overall_status: Literal["PASS", "PASS_WITH_WARNINGS", "FAIL"]
    checks: list[Check]
    warnings: list[str]
    action_taken: str
    subject: str = ""
    """What `litmake decide` calls the thing that it checks, if anything can be decided."""
    awaits: str = ""
    """What `litmake approve` calls it, if it needs approval."""
    content: str = ""
    """Digest of what there is to approve."""
    records: list[SectionDebate | DocumentDebate] = []
    """The devil's advocate's."""

    @property
    def status(self) -> GateStatus:
        if self.overall_status == "FAIL":
            return "failed"
        if not self.checks:
            return "skipped"
        unassessed = any(c.passed is None and c.type == "automated" for c in self.checks)
        return "not_checked" if unassessed else "passed"


class Gate(GateResult, Artifact):
    schema_name: ClassVar[str] = "gate"

    timestamp: str

    def timeless(self) -> GateResult:
        return GateResult(**{name: getattr(self, name) for name in GateResult.model_fields})
