"""A report as a supervisor is shown it."""

from litmake.records.base import Model
from litmake.records.documents import Paragraph, Report, SectionRole


class SectionView(Model):
    id: str
    title: str
    role: SectionRole = "body"
    locked: bool = False
    paragraphs: list[str]
    todos: list[str] = []


def report_view(report: Report) -> list[SectionView]:
    return [
        SectionView(
            id=section.id,
            title=section.title,
            role=section.role,
            locked=section.by_user,
            paragraphs=[_line(n, paragraph) for n, paragraph in enumerate(section.paragraphs, 1)],
            todos=section.todos,
        )
        for section in report.parts
        if section.paragraphs
    ]


def _line(number: int, paragraph: Paragraph) -> str:
    mark = "# " * (paragraph.kind == "heading")
    return f"{number}. {mark}{' '.join(sentence.text for sentence in paragraph.sentences)}"
