"""Deciding whether one paper is about the question."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Effort, Role
from litmake.records.question import Question

SHORTEST_ABSTRACT = 200
"""Anything shorter is a teaser, and too little to judge a paper by."""


class PaperScreening(Model):
    reason: str = Field(description="Why the paper is kept or left out, in one short sentence.")
    relevant: bool = Field(
        description=(
            "True if the paper is about the question and within its scope. A term in passing is "
            "not enough. If the question is on a subject's effect, a paper that only measures the "
            "subject, or has it as background in every group, is not about it. In doubt, true."
        )
    )


class ScreenPaper(Task[PaperScreening]):
    """Holds nothing from other records, so a stored reply outlives a change to the library."""

    name: ClassVar[str] = "screen_paper"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = PaperScreening
    shared: ClassVar[tuple[str, ...]] = ("question",)
    max_tokens: ClassVar[int] = 1500
    effort: ClassVar[Effort] = "low"

    question: Question
    publication_types: list[str] = []
    keywords: str = ""
    title: str
    abstract: str = ""
    excerpt: str = ""
    """The start of the methods, or of the text if there is no abstract."""

    @property
    def has_abstract(self) -> bool:
        return len(self.abstract) >= SHORTEST_ABSTRACT
