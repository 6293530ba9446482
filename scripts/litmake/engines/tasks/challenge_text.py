"""The devil's advocate's reading of a section, or of a whole review."""

from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.advocate import StrategicAssessment
from litmake.records.base import Model
from litmake.records.documents import Sentence
from litmake.records.engine import Role


class Objection(Model):
    text: str = Field(description="One sentence that a reader of the review could be shown.")
    kind: Literal["strategic", "tactical"]
    findings: list[str] = Field(description="The ids of the findings that it is about.")


class Case(Model):
    thesis: str = Field(description="What the text argues. Empty only if it argues nothing.")
    objections: list[Objection]
    standing: list[int] = Field(description="The numbers of the `earlier` ones not yet met.")
    fundamentally_weak: bool
    assessment: StrategicAssessment | None = Field(description="Null unless `whole` is true.")


class ChallengeText(Task[Case]):
    name: ClassVar[str] = "challenge_text"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = Case
    max_tokens: ClassVar[int] = 6000

    question: str
    thesis: str
    claims: list[str]
    text: list[Sentence]
    whole: bool = False
    known: list[str] = []
    """What code has already raised."""
    earlier: list[str] = []
    """Numbered. If there are any, this is a second reading."""
