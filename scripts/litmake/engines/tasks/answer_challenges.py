"""A writer's answer to the devil's advocate."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.documents import Sentence
from litmake.records.engine import Role


class Concessions(Model):
    conceded: list[int] = Field(description="The numbers of the challenges that you concede.")


class AnswerChallenges(Task[Concessions]):
    name: ClassVar[str] = "answer_challenges"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = Concessions
    max_tokens: ClassVar[int] = 3000

    claims: list[str]
    text: list[Sentence]
    challenges: list[str]
    """Numbered."""
