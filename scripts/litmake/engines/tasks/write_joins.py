"""Loop 3's editor: the sentences at which moved text meets."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.records.base import Model
from litmake.records.engine import Effort, Role


class Join(Model):
    number: int
    section: str
    sentence: DraftSentence


class Rewrite(Model):
    number: int
    sentences: list[DraftSentence] = Field(description="What stands in the place of `sentence`.")
    missing: str = Field(default="", description="A fact that the join needs, as a noun phrase.")


class Rewrites(Model):
    rewrites: list[Rewrite] = []


class WriteJoins(Task[Rewrites]):
    name: ClassVar[str] = "write_joins"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Rewrites
    effort: ClassVar[Effort] = "low"

    report: list[SectionView]
    joins: list[Join]
