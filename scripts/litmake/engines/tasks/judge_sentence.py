"""Whether the sources that an author's sentence cites say what it says."""

from typing import ClassVar, Literal

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.papers import Passage


class CitedSource(Model):
    title: str
    passages: list[Passage]


class Ruling(Model):
    reason: str
    verdict: Literal["supported", "number_mismatch", "contradicted", "not_found", "unsure"]
    quote: str


class JudgeSentence(Task[Ruling]):
    name: ClassVar[str] = "judge_sentence"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Ruling
    max_tokens: ClassVar[int] = 3000

    sources: list[CitedSource]
    sentence: str
