"""A few cited sentences for one place in a deliverable."""

from typing import ClassVar

from litmake.engines.interface import Task
from litmake.engines.tasks.views import FindingView
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.records.appraisal import Purpose
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.question import Audience


class NoteDraft(Model):
    sentences: list[DraftSentence] = []


class WriteNote(Task[NoteDraft]):
    name: ClassVar[str] = "write_note"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = NoteDraft
    shared: ClassVar[tuple[str, ...]] = ("question", "audience")
    max_tokens: ClassVar[int] = 4000

    question: str
    audience: Audience
    purpose: Purpose
    parts: list[str] = []
    findings: list[FindingView]
