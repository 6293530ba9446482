"""Drawing search terms from a question, for a SPEC that gives none."""

from typing import ClassVar

from pydantic import Field, field_validator

from litmake.checks.lexicon import links
from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Effort, Role

_MOST_WORDS = 6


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
        """They are printed in the report, as its queries."""
        return [t for t in terms if len(t.split()) <= _MOST_WORDS and not links(t)]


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
