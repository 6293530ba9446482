"""Prose: sections of paragraphs of sentences that carry finding ids."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from litmake.records.base import Artifact, Model


class Sentence(Model):
    text: str
    findings: list[str] = []


class Paragraph(Model):
    sentences: list[Sentence]
    kind: Literal["text", "heading", "item"] = "text"


class Removed(Model):
    """A generated sentence that failed a check."""

    text: str
    reason: str


class Section(Artifact):
    schema_name: ClassVar[str] = "section"

    id: str
    title: str
    paragraphs: list[Paragraph]
    by_user: bool = False
    cycles: list[list[Removed]] = []
    """What failed in each draft. What failed in the last one was removed."""

    def sentences(self) -> Iterator[Sentence]:
        for paragraph in self.paragraphs:
            yield from paragraph.sentences

    @property
    def removed(self) -> list[Removed]:
        return self.cycles[-1] if self.cycles else []


class Report(Artifact):
    schema_name: ClassVar[str] = "report"

    title: str
    answer: Section
    summary: Section
    sections: list[Section]

    @property
    def parts(self) -> list[Section]:
        return [self.answer, self.summary, *self.sections]


class CitedSentences(Artifact):
    schema_name: ClassVar[str] = "evidence"

    sentences: list[Sentence]
