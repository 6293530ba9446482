"""The REPORT as Markdown: a function of its JSON and nothing else."""

from typing import NamedTuple

from litmake.publish import disclosure
from litmake.publish.citations import cite
from litmake.publish.citer import Citer
from litmake.publish.material import Material
from litmake.publish.search_account import origin
from litmake.publish.tables import overview, unit_tables
from litmake.records.documents import Sentence
from litmake.records.sources import Source
from litmake.text import markdown as md
from litmake.text.wording import count
from litmake.write.drafts import prose


class Rendered(NamedTuple):
    text: str
    sentences: list[Sentence]
    sources: list[Source]


def render(material: Material) -> Rendered:
    corpus, citer = material.corpus, Citer(material.corpus)
    text, entries = cite(compose(material, citer), corpus.sources, material.edition.style)
    sources = [corpus.sources[source] for source in entries]
    lines = (_entry(n, entries[source.id], source) for n, source in enumerate(sources, 1))
    return Rendered(f"{text}\n{md.page(chr(10).join(lines))}", citer.sentences, sources)


def compose(material: Material, citer: Citer) -> str:
    """Everything down to the heading of the sources, with the citer's marks in it."""
    edition, corpus = material.edition, material.corpus
    report = edition.report
    basis = (
        f"For: {edition.method.use_case.removesuffix('.')}. It draws on "
        f"{count(len(corpus.sources), 'source')} {origin(edition)}."
    )
    blocks = [
        f"# {md.escape(report.title)}",
        md.escape(basis),
        "## Answer",
        prose(report.answer, citer) or "No sentence passed the checks; the table gives the claims.",
        overview(corpus.units),
        disclosure.legend(material),
        "## Gate Compliance",
        disclosure.compliance(material),
        "## Summary",
        prose(report.summary, citer) or "No sentence passed the checks.",
        "## Findings",
    ]
    for section, unit in zip(report.sections, corpus.units, strict=False):
        narrative = prose(section, citer) or "No finding on this unit could be counted."
        blocks += [f"### {md.escape(section.title)}", narrative, *unit_tables(unit, citer)]
    blocks += ["## Limitations", disclosure.limitations(material)]
    blocks += ["## How the search was done", disclosure.search(material), "## Sources"]
    return md.page(*blocks)


def _entry(number: int, entry: str, source: Source) -> str:
    for own_number in (f"{number}.", f"[{number}]"):
        entry = entry.removeprefix(own_number).strip()
    standing = source.custom
    tags = [f"Tier {standing.tier}"]
    tags += ["review or pooled analysis"] if standing.pooled else []
    tags += [f"from the maker of {md.escape(standing.maker_of)}"] if standing.maker_of else []
    tags += ["expression of concern"] if standing.retraction == "concern" else []
    age = " [FOUNDATIONAL]" * standing.foundational
    return f"{number}. {entry} [{standing.access}]{age} {', '.join(tags)}."
