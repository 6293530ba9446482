"""Loop 5: the facts of one section, or its references."""

from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.engines.tasks.views import FindingView
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.edits import Edit
from litmake.records.engine import Role

Focus = Literal["facts", "references"]


class Unsettled(Model):
    find: str = Field(description="A run of the sentence, copied exactly.")
    reason: str
    unsupported: bool = Field(description="Its findings plainly do not bear it out.")


class DocumentEdits(Model):
    reasoning: str = ""
    edits: list[Edit] = []
    unsettled: list[Unsettled] = []


class CheckSection(Task[DocumentEdits]):
    name: ClassVar[str] = "check_section"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = DocumentEdits
    shared: ClassVar[tuple[str, ...]] = ("report",)
    max_tokens: ClassVar[int] = 6000

    report: list[SectionView]
    section: str
    text: str
    findings: list[FindingView]
    computed: list[str]
    dois: dict[str, str] = {}
    focus: Focus
    doubts: list[Removed] = []
    ambiguous: list[Edit] = []
