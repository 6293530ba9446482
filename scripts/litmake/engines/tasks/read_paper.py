"""Reading one paper for one unit."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.findings import Observation
from litmake.records.papers import Passage
from litmake.records.question import Concept, Unit


class PaperReading(Model):
    observations: list[Observation] = Field(description="The paper's main result first.")
    size: str = Field(default="", description="How many were studied, in the paper's own words.")
    limitation: str = Field(default="", description="A sentence on its limitations, copied.")


class ReadPaper(Task[PaperReading]):
    name: ClassVar[str] = "read_paper"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = PaperReading

    question: str
    options: list[Concept]
    unit: Unit
    title: str
    passages: list[Passage]
    """What may be quoted, at the run's extraction depth."""
    background: list[Passage] = []
    """The rest of the paper: where arms and abbreviations are defined. Never quoted."""
