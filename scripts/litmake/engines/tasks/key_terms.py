"""Drawing search terms from a question, for a SPEC that gives none."""

from typing import ClassVar

from pydantic import Field, field_validator

from litmake.checks.search_terms import search_terms
from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Effort, Role


class TermList(Model):
    terms: list[str] = Field(
        description=(
            "Words and short phrases as papers write them, the main one first. With no unit: the "
            "things whose effect or nature is asked about, never an outcome, a population or a "
            "generic word. With a unit: what papers call the matter of that unit."
        )
    )

    @field_validator("terms")
    @classmethod
    def _only_terms(cls, terms: list[str]) -> list[str]:
        return search_terms(terms)


class KeyTerms(Task[TermList]):
    name: ClassVar[str] = "key_terms"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = TermList
    max_tokens: ClassVar[int] = 2000
    effort: ClassVar[Effort] = "low"

    question: str
    in_scope: list[str] = []
    unit: str = ""
    """The name of the unit whose terms are wanted; empty for the terms of the question."""
