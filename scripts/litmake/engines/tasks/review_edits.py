"""Loop 4's reviewer: which of the separately edited sections clash with the rest."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.records.base import Model
from litmake.records.engine import Role


class Clash(Model):
    section: str = Field(description="The id of the section that must change.")
    issue: str


class Clashes(Model):
    clashes: list[Clash] = []


class ReviewEdits(Task[Clashes]):
    name: ClassVar[str] = "review_edits"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Clashes
    max_tokens: ClassVar[int] = 6000

    question: str
    report: list[SectionView]
