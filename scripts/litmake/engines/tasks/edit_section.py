"""Loop 4's editor: one section, with the whole report in view and tools at hand."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import Field, PrivateAttr

from litmake.engines.interface import Task, Tool
from litmake.engines.tasks.report_view import SectionView
from litmake.engines.tasks.views import FindingView
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.engine import Role
from litmake.records.question import Audience


class EditedParagraph(Model):
    number: int = Field(description="Of the paragraph that this is, or revises; 0 for a new one.")
    sentences: list[DraftSentence] = Field(default=[], description="Empty if it is unchanged.")


class EditedSection(Model):
    reason: str = Field(default="", description="One sentence on what the changes are for.")
    paragraphs: list[EditedParagraph] = Field(default=[], description="The whole section.")
    answered: list[int] = Field(default=[], description="The `todos` now met, counted from 1.")


class EditSection(Task[EditedSection]):
    name: ClassVar[str] = "edit_section"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = EditedSection
    shared: ClassVar[tuple[str, ...]] = ("question", "audience", "report")
    max_tokens: ClassVar[int] = 12000

    question: str
    audience: Audience
    report: list[SectionView]
    section: str
    paragraphs: list[EditedParagraph]
    findings: list[FindingView]
    computed: list[str]
    todos: list[str] = []
    notes: list[str] = []
    previous: EditedSection | None = None
    issues: list[Removed] = []

    _tools: Sequence[Tool[Any]] = PrivateAttr(default=())

    def with_tools(self, tools: Sequence[Tool[Any]]) -> Self:
        self._tools = tools
        return self

    def tools(self) -> Sequence[Tool[Any]]:
        return self._tools
