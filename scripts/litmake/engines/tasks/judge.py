"""A yes-or-no question of a gate."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role


class Judgment(Model):
    reason: str = Field(description="A sentence or two. For a no, name the passage at fault.")
    answer: bool


class Judge(Task[Judgment]):
    name: ClassVar[str] = "judge"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Judgment
    max_tokens: ClassVar[int] = 4000

    material: str
    question: str
