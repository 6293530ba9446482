"""Step: one unit's `findings_structured.json`."""

from collections.abc import Mapping

from litmake.checks.corpus import Corpus
from litmake.engines.choose import engine_for
from litmake.engines.interface import Engine
from litmake.extract.preferences import names_of, stated_preference
from litmake.extract.structured.asked import asked_figures
from litmake.extract.structured.faults import margin_stands_in, stands_in
from litmake.extract.structured.reading import are_falls, fits
from litmake.extract.structured.rules import Reader
from litmake.gates.corpus import load_corpus
from litmake.records.appraisal import Better, Preference
from litmake.records.evidence import UnitEvidence
from litmake.records.findings import Finding
from litmake.records.publishing import StructuredBrief
from litmake.records.structured import (
    BenchmarkResult,
    Comparison,
    Extraction,
    StatisticalClaim,
    StructuredFindings,
)
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.effects import effect
from litmake.text.wording import capitalise


def run(brief: StructuredBrief, job: Job) -> None:
    corpus = load_corpus(job, [brief.unit])
    found = structure(corpus.units[0], corpus, engine_for(job, "extract"), brief.better)
    job.save(layout.STRUCTURED.format(unit=brief.unit), found)


def structure(
    evidence: UnitEvidence, corpus: Corpus, engine: Engine, better: Mapping[str, Better]
) -> StructuredFindings:
    """Rules read first. The engine is not asked to explain away figures that belie a finding."""
    uncounted = {entry.finding for entry in evidence.uncounted}
    findings = [f for f in evidence.findings if f.direction and f.id not in uncounted]
    readers = {finding.id: Reader(finding, evidence) for finding in findings}
    by_rules = {own: reader.figures() for own, reader in readers.items()}
    unread = [f for f in findings if len({figure.side for figure in by_rules[f.id]}) < 2]
    by_model = asked_figures(unread, corpus, engine)
    extractions: dict[str, Extraction] = {}
    for finding in findings:
        own = extractions.setdefault(finding.source_id, Extraction(source_id=finding.source_id))
        reader, figures = readers[finding.id], by_model.get(finding.id, by_rules[finding.id])
        as_falls = are_falls(figures, finding, names_of(finding.outcome, evidence.unit))
        if fits(figures, finding, as_falls) and all(stands_in(f, finding.quote) for f in figures):
            own.benchmark_results += [
                BenchmarkResult(
                    finding=finding.id,
                    source_section=_section(finding),
                    metric=finding.outcome if finding.id in by_model else reader.metric,
                    value=figure.value,
                    unit=figure.unit,
                    is_fall=as_falls,
                    arm=figure.side,
                    conditions=figure.arm,
                    read_by="model" if finding.id in by_model else "rules",
                )
                for figure in figures
            ]
        preference = stated_preference(finding.outcome, evidence.unit, better)
        margin = reader.margin()
        _compare(finding, margin * margin_stands_in(margin, finding.quote), preference, own)
    return StructuredFindings(unit=evidence.unit.id, extractions=list(extractions.values()))


def _compare(finding: Finding, margin: str, preference: Preference | None, own: Extraction) -> None:
    if finding.direction is None:
        return
    subject, section = finding.member or finding.subject, _section(finding)
    is_ahead = preference.favours(finding.direction) if preference else None
    own.comparisons.append(
        Comparison(
            finding=finding.id,
            source_section=section,
            item_a=subject,
            item_b=finding.comparator,
            dimension=finding.outcome,
            direction=finding.direction,
            winner={True: subject, False: finding.comparator, None: ""}[is_ahead],
            margin=margin,
        )
    )
    if margin:
        did = effect(
            finding.direction, finding.outcome, finding.comparator, finding.comparator_kind
        )
        own.statistical_claims.append(
            StatisticalClaim(
                finding=finding.id,
                source_section=section,
                claim=capitalise(f"{subject} {did}."),
                context=finding.quote,
                effect_size=margin,
            )
        )


def _section(finding: Finding) -> str:
    return finding.location.partition("; columns: ")[0]
