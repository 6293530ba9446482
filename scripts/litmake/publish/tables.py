"""Claims and their studies, laid out by code."""

from litmake.extract.findings_view import RESULT_WORDS
from litmake.publish.citer import Citer
from litmake.records.claims import Claim
from litmake.records.documents import Sentence
from litmake.records.evidence import UnitEvidence
from litmake.records.findings import Finding
from litmake.text import markdown as md
from litmake.text.quotations import quote
from litmake.text.wording import capitalise, count

_STUDY_HEADERS = ["Study", "Size", "Arms", "Access", "Result", "The paper's words"]


def overview(units: list[UnitEvidence]) -> str:
    """The claims that several studies speak to; for a unit that has none, its first."""
    shown = [c for u in units for c in [c for c in u.claims if c.studies.total > 1] or u.claims[:1]]
    rest = sum(len(unit.claims) for unit in units) - len(shown)
    headers = ["Outcome", "Comparison", "Result", "For", "Inconclusive", "Against", "Confidence"]
    more = f"Under Findings: {count(rest, 'more claim')}, with one study each." if rest else ""
    return md.page(md.table(headers, map(_overview_row, shown)), more).strip()


def _overview_row(claim: Claim) -> list[str]:
    tally = claim.studies
    return [
        md.escape(capitalise(claim.outcome)),
        md.escape(
            f"{claim.subject} against {claim.comparator}" if claim.direction else claim.subject
        ),
        RESULT_WORDS[claim.direction] if claim.direction else md.escape(claim.text),
        *map(str, (tally.supporting, tally.inconclusive, tally.opposing)),
        claim.confidence,
    ]


def unit_tables(unit: UnitEvidence, cite: Citer) -> list[str]:
    blocks = []
    for claim in (claim for claim in unit.claims if claim.studies.total > 1):
        mark = cite(Sentence(text=claim.text, findings=claim.counted))
        blocks += [
            f"#### {md.escape(claim.text.removesuffix('.'))} ({claim.confidence})",
            f"{md.escape(claim.reason.removesuffix('.'))} {mark}.",
            md.table(_STUDY_HEADERS, _study_rows(claim, cite)),
        ]
    if single := [claim for claim in unit.claims if claim.studies.total == 1]:
        rows = [
            [md.escape(capitalise(claim.outcome)), *row]
            for claim in sorted(single, key=lambda claim: claim.outcome.lower())
            for row in _study_rows(claim, cite)
        ]
        blocks += [
            "#### Claims with one study each (LOW)",
            "Each is LOW because no second study reports the same outcome and comparison.",
            md.table(["Outcome", *_STUDY_HEADERS], rows),
        ]
    if unit.uncounted:
        items = (
            _uncounted(cite.corpus.findings[u.finding], u.reason, cite) for u in unit.uncounted
        )
        blocks += ["#### Read these yourself (not counted)", md.bullets(items)]
    return blocks


def _study_rows(claim: Claim, cite: Citer) -> list[list[str]]:
    """A row for each paper: its first finding, and any null result that qualifies it."""
    corpus, rows = cite.corpus, []
    for source in corpus.sources_of([*claim.counted, *claim.qualifying]):
        counted, nulls = (
            [corpus.findings[f] for f in ids if corpus.findings[f].source_id == source.id]
            for ids in (claim.counted, claim.qualifying)
        )
        shown = [
            *counted[:1],
            *(f for f in nulls[:1] if f.quote not in [c.quote for c in counted[:1]]),
        ]
        first = shown[0]
        marks = [cite(Sentence(text=finding.quote, findings=[finding.id])) for finding in shown]
        twin = any(
            s.study == source.study and s is not source for s in corpus.sources_of(claim.counted)
        )
        notes = {"review or pooled analysis": source.custom.pooled, f"study {source.study}": twin}
        label = source.label + "".join(f" ({note})" for note, holds in notes.items() if holds)
        result = RESULT_WORDS[first.direction] if first.direction else "stated"
        result += ", but not in every measure" if counted and nulls else ""
        result += " (corrected by the user)" if any(f.corrected for f in (*counted, *nulls)) else ""
        arms = " / ".join(filter(None, (first.member or first.subject, first.comparator)))
        rows.append(
            [
                f"{md.escape(label)} {marks[0]}",
                md.escape(corpus.sizes.get(source.id, "not read")),
                md.escape(arms + _legend(shown)),
                source.custom.access,
                result,
                " Also: ".join(map(_words, shown)),
            ]
        )
    return rows


def _legend(findings: list[Finding]) -> str:
    arms = dict.fromkeys(f"{a.label} = {a.meaning}" for finding in findings for a in finding.arms)
    return f" ({'; '.join(arms)})" if arms else ""


def _words(finding: Finding) -> str:
    """A table row means nothing without its headers."""
    place = f" ({finding.location})" if " | " in finding.quote else ""
    return md.escape(quote(finding.quote) + place)


def _uncounted(finding: Finding, reason: str, cite: Citer) -> str:
    mark = cite(Sentence(text=finding.quote, findings=[finding.id]))
    label = cite.corpus.sources[finding.source_id].label
    why = md.escape_inline(f"on {finding.outcome}: {reason.removesuffix('.')}.")
    legend = md.escape_inline(_legend([finding]))
    return (
        f"{md.escape(label)} {mark} {why} {_words(finding)} {legend}".strip() + f" `{finding.id}`"
    )
