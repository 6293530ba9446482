"""Working findings into a report, as new paragraphs in one place."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.engines.tasks.views import FindingView
from litmake.engines.tasks.write_prose import DraftParagraph
from litmake.records.base import Model
from litmake.records.documents import Removed
from litmake.records.engine import Role


class Weaving(Model):
    section: str = Field(description="The id of the section to add to, or that a new one follows.")
    after: int = Field(default=0, description="The number of the paragraph that they follow.")
    new_title: str = Field(default="", description="Only for a new section.")
    paragraphs: list[DraftParagraph]


class WeaveFindings(Task[Weaving]):
    name: ClassVar[str] = "weave_findings"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Weaving
    shared: ClassVar[tuple[str, ...]] = ("question", "report", "topic", "findings", "computed")

    question: str
    report: list[SectionView]
    topic: str
    findings: list[FindingView]
    computed: list[str]
    may_add_section: bool = False
    previous: Weaving | None = None
    issues: list[Removed] = []
