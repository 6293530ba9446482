"""Saying why the studies of a contested claim differ."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.views import ClaimView
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.records.base import Model
from litmake.records.engine import Role


class Explanation(Model):
    sentences: list[DraftSentence] = Field(description="How data, method, scope or date differ.")
    depends_on_context: bool = Field(
        description="Both sides hold, in settings that the quotes show."
    )


class ExplainDisagreement(Task[Explanation]):
    name: ClassVar[str] = "explain_disagreement"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Explanation
    max_tokens: ClassVar[int] = 4000

    claim: ClaimView
