"""Loop 3's analyst: the moves that would make a report's structure sound."""

from typing import ClassVar, Literal

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.records.base import Model
from litmake.records.engine import Role

Operation = Literal[
    "reorder_sections", "merge_sections", "split_section", "add_transition", "flag_redundancy",
    "flag_gap",
]  # fmt: skip


class Move(Model):
    reason: str
    operation: Operation
    sections: list[str] = Field(description="Ids.")
    at: str = Field(default="", description="The opening words of one sentence, copied exactly.")
    title: str = Field(default="", description="Of a merged section, or of a split's second part.")
    missing: str = Field(default="", description="For flag_gap: a short noun phrase.")


class Manifest(Model):
    moves: list[Move] = []


class PlanStructure(Task[Manifest]):
    name: ClassVar[str] = "plan_structure"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Manifest

    question: str
    report: list[SectionView]
    concern: str = ""
