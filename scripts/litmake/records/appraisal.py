"""What some kinds of deliverable show beyond the report's text and the claims."""

from typing import ClassVar, Literal

from litmake.records.base import Artifact, Model
from litmake.records.documents import Removed, Sentence
from litmake.records.findings import Direction
from litmake.records.structured import StructuredFindings

Better = Literal["higher", "lower"]
Purpose = Literal["architecture", "summary"]
Stated = Literal["priorities", "constraints", "use_case"]
Origin = Literal["spec", "vocabulary", "model"]


class Preference(Model):
    """Which way an outcome is better, and who says so."""

    unit: str
    outcome: str
    better: Better
    stated_by: Origin

    def favours(self, direction: Direction | None) -> bool | None:
        """Whether a result is good for its subject. None if it goes neither way."""
        if direction in (None, "no_difference"):
            return None
        return (direction == "increase") == (self.better == "higher")


class Priority(Model):
    """Something that the user has said matters."""

    unit: str
    outcomes: list[str] = []
    """If empty, every outcome of the unit."""
    name: str
    stated_in: Stated

    def covers(self, unit: str, outcome: str) -> bool:
        return unit == self.unit and (not self.outcomes or outcome in self.outcomes)


class Note(Model):
    """An engine's sentences that passed the checks."""

    purpose: Purpose
    source_id: str = ""
    sentences: list[Sentence]
    removed: list[Removed] = []


class Appraisal(Artifact):
    schema_name: ClassVar[str] = "appraisal"

    structured: list[StructuredFindings] = []
    preferences: list[Preference] = []
    priorities: list[Priority] = []
    constraints: list[str] = []
    """The user's."""
    notes: list[Note] = []
    essential: list[str] = []
    """The ids of the sources to read first, in order."""
    advice: list[str] = []
    warnings: list[str] = []
    """With `advice`, the ids of the findings that are rules."""
    structure: list[str] = []
    """The ids of the findings that say how the parts of a system stand to each other."""

    def preference(self, unit: str, outcome: str) -> Preference | None:
        return next((p for p in self.preferences if (p.unit, p.outcome) == (unit, outcome)), None)

    def note(self, purpose: Purpose, source_id: str = "") -> list[Sentence]:
        own = (n for n in self.notes if (n.purpose, n.source_id) == (purpose, source_id))
        return [sentence for note in own for sentence in note.sentences]
