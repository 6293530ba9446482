"""Findings in their sources' words."""

from litmake.publish.citer import Citer
from litmake.publish.tables import arm_legend, own_words
from litmake.records.documents import Sentence
from litmake.records.findings import Finding
from litmake.records.sources import Source
from litmake.text import markdown as md


def in_its_words(findings: list[Finding], citer: Citer) -> str:
    """One quote with its citation. `findings` share that quote."""
    mark = citer(Sentence(text=findings[0].quote, findings=[finding.id for finding in findings]))
    parts = (own_words(findings[0]), md.escape_inline(arm_legend(findings)), mark)
    return " ".join(filter(None, parts)) + "."


def quoted(ids: list[str], citer: Citer) -> list[str]:
    """A line for each source, with its access tag and each of its quotes once."""
    corpus, lines = citer.corpus, []
    for source in corpus.sources_of(ids):
        by_quote: dict[str, list[Finding]] = {}
        for finding in (corpus.findings[own] for own in dict.fromkeys(ids)):
            if finding.source_id == source.id:
                by_quote.setdefault(finding.quote, []).append(finding)
        size = corpus.sizes.get(source.id, "")
        name = md.escape(source.label + f", {size}" * bool(size))
        words = " ".join(in_its_words(own, citer) for own in by_quote.values())
        lines.append(f"{name} [{source.custom.access}]: {words}")
    return lines


def uncited(source: Source) -> str:
    """A work that gave no finding has no number, so it is named in full."""
    place = f" doi:{source.doi}" if source.doi else f" {source.url}" * bool(source.url)
    name = f"{source.label}: {source.title.removesuffix('.')}.{place}"
    return f"{md.escape(name)} [{source.custom.access}]"
