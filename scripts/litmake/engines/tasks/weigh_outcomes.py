"""Saying which way an outcome is better, where neither the SPEC nor the vocabulary does."""

from typing import ClassVar, Literal

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.question import Audience


class Weighed(Model):
    outcome: str
    better: Literal["higher", "lower", "unclear"]


class Weighing(Model):
    outcomes: list[Weighed] = []


class WeighOutcomes(Task[Weighing]):
    name: ClassVar[str] = "weigh_outcomes"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Weighing
    max_tokens: ClassVar[int] = 4000

    question: str
    audience: Audience
    outcomes: list[str]
