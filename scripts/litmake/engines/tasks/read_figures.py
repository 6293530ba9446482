"""Telling which figure of a quote is which arm's, where rules cannot."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.views import FindingView
from litmake.records.base import Model
from litmake.records.engine import Role


class ArmFigures(Model):
    subject: str = Field(default="", description="The subject's figure, copied exactly.")
    comparator: str = Field(default="", description="The comparator's figure, copied exactly.")


class ReadFigures(Task[ArmFigures]):
    name: ClassVar[str] = "read_figures"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = ArmFigures
    max_tokens: ClassVar[int] = 2000

    finding: FindingView
