"""Annotating a review article in its own words."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.papers import Passage


class Annotation(Model):
    conclusion: str = Field(description="Its main conclusion on the question, copied exactly.")
    aim: str = Field(default="", description="What it set out to cover, copied exactly.")
    open_question: str = Field(default="", description="What it leaves open, copied exactly.")


class AnnotateReview(Task[Annotation]):
    name: ClassVar[str] = "annotate_review"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Annotation
    shared: ClassVar[tuple[str, ...]] = ("question", "terms")
    max_tokens: ClassVar[int] = 4000

    question: str
    terms: list[str]
    title: str
    passages: list[Passage]
    issues: list[str] = []
