"""Naming sections, and telling which units they draw on."""

from collections.abc import Iterable
from itertools import chain, count

from litmake.checks.corpus import Corpus
from litmake.records.documents import Paragraph, Report, Section, cited_by
from litmake.scope.spec_file import unit_id
from litmake.text.normalise import shorten, tidy

_LONGEST_TODO = 200


class RefusedError(Exception):
    """A model's proposal cannot be carried out. The message says why."""


def free_id(title: str, report: Report) -> str:
    base, taken = unit_id(title) or "section", {part.id for part in report.parts}
    names = chain([base], (f"{base}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def units_of(section: Section, corpus: Corpus) -> list[str]:
    return section.units or [u.unit.id for u in corpus.units if u.unit.id == section.id]


def units_cited(section: Section, corpus: Corpus) -> list[str]:
    cited = set(cited_by(section))
    return [u.unit.id for u in corpus.units if any(f.id in cited for f in u.findings)]


def with_units_cited(section: Section, corpus: Corpus) -> Section:
    """A section that names no unit draws on all, and stays so."""
    units = list(dict.fromkeys([*section.units, *units_cited(section, corpus)]))
    return section.model_copy(update={"units": units}) if section.units else section


def with_todo(section: Section, missing: str) -> Section:
    todos = dict.fromkeys([*section.todos, shorten(tidy(missing), _LONGEST_TODO)])
    return section.model_copy(update={"todos": [todo for todo in todos if todo]})


def survey_last(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """The survey of recent work stands under a heading of its own, so nothing may follow it."""
    return sorted(paragraphs, key=lambda paragraph: paragraph.survey)
