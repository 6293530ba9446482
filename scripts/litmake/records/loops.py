"""What a supervision loop did."""

from typing import ClassVar, Literal

from litmake.records.base import Artifact, Model

Ending = Literal["done", "cap", "budget", "failed", "skipped"]


class Remark(Model):
    """A model's words, which no source bears out."""

    text: str
    printable: bool = False
    """They are plain and state no result, so a deliverable may show them as a model's."""


class Change(Model):
    what: str
    """In code's words."""
    why: Remark | None = None
    sentence: str = ""
    """For a correction: the sentence as it now stands."""


class Doubt(Model):
    """Something for a person to look at. It is listed in `needs_review.md`."""

    section: str = ""
    text: str
    reason: str
    outcome: str
    """What became of the text."""
    findings: list[str] = []
    passage: str = ""
    """The nearest words of the cited source."""


class LoopStatus(Artifact):
    schema_name: ClassVar[str] = "loop_status"

    loop: str
    title: str = ""
    ended: Ending = "done"
    reason: str = ""
    iterations: int = 0
    found: list[Remark] = []
    changes: list[Change] = []
    refused: list[str] = []
    """What a model returned that was not applied, and why."""
    doubts: list[Doubt] = []
    sources_added: list[str] = []
    tokens: int = 0
    """Stored calls count at the size that they had when they were made."""
