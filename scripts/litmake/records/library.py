"""Records as they were read or found, before de-duplication."""

from typing import ClassVar, Literal

from pydantic import Field

from litmake.records.base import Artifact, Model
from litmake.records.csl import Item, Sparse
from litmake.records.papers import Paper

Mark = Literal["retracted", "concern", "notice"]


class Facts(Sparse):
    """What is known about a record beyond its citation."""

    line: int | None = None
    """Where the record starts in its file."""
    text: str = ""
    """Digest of its `Paper` in the store; empty if it has no text beyond its abstract."""
    body_sections: int = 0
    attachments: list[str] = []
    """Paths of the files that an export attaches to the record, as the export writes them."""
    publication_types: list[str] = []
    """The publisher's or database's own labels, such as "Review" or "research-article"."""
    marks: list[Mark] = []
    """What the record's own tags say: retracted, under concern, or itself such a notice."""
    about_dois: list[str] = []
    """For a notice: the works that it retracts."""
    version_dois: list[str] = []
    """Other versions of the same work: its preprint, or its journal version."""
    licence: str = ""


class Record(Item):
    """One record of one file or service. `id` is unique in a run and follows from its content."""

    file: str = ""
    custom: Facts = Field(default_factory=Facts)


class Entry(Model):
    record: Record
    paper: Paper | None = None


class Problem(Model):
    """A part of a file that could not be read."""

    reason: str
    line: int | None = None


class Reading(Model):
    """All that a reader made of one file."""

    entries: list[Entry] = []
    problems: list[Problem] = []


class Skipped(Model):
    file: str
    reason: str
    line: int | None = None

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Library(Artifact):
    schema_name: ClassVar[str] = "library"

    records: list[Record] = []
    skipped: list[Skipped] = []
