"""Writing a part of the report from claims."""

from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.views import ClaimView
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.engine import Role
from litmake.records.question import Audience

Part = Literal["answer", "summary", "section"]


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

    question: str
    audience: Audience
    part: Part
    claims: list[ClaimView]
    """The weightiest first."""
    previous: Draft | None = None
    issues: list[Removed] = []
    """What failed in `previous`."""
