"""Step: gate 8, on the text as it will be published."""

import re

from litmake.checks.corpus import Corpus
from litmake.engines.choose import engine_for
from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import judged, reasons_against
from litmake.gates.runner import Outcome, Probe, none_of, run_gate
from litmake.records.documents import Report
from litmake.records.gates import Gate
from litmake.records.review_briefs import FinalGateBrief
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.quotations import without_quotations
from litmake.write.faults import ALL_BUT_PLACEHOLDERS, CURE, Faults
from litmake.write.judged import no_obvious_gap, one_voice
from litmake.write.review.floor import floor_probes

_TYPED_CITATION = re.compile(r"\[\d+(?:[,–-] ?\d+)*\]|\\cite|\[@")


def run(brief: FinalGateBrief, job: Job) -> None:
    report = job.load(brief.report or layout.REPORT, Report)
    corpus = load_corpus(job, brief.units, report.supplements)
    texts = [sentence.text for section in report.parts for sentence in section.sentences()]
    faults = Faults(report.parts, corpus)
    emptied = [s for s in report.sections if brief.drafted and s.removed and not s.paragraphs]
    checks: dict[str, Probe] = {
        "narrative_present": lambda _: none_of(
            [f"no sentence of {section.title} is left" for section in emptied], CURE
        ),
        "no_placeholder": faults.none_of("placeholder"),
        "uniform_citations": lambda _: none_of(
            [text for text in texts if _TYPED_CITATION.search(without_quotations(text))],
            "Cite with [@finding-id] or [@source-id].",
        ),
        "sentence_rule": faults.none_of(*ALL_BUT_PLACEHOLDERS),
        "one_voice": judged(job, "synthesize", one_voice(report), CURE),
    }
    unchecked = Outcome(None, "the text is the user's draft, which gate 6b has not seen")
    checks |= dict.fromkeys(("p0_fixed", "p1_fixed"), lambda _: unchecked)
    if brief.drafted:
        checks |= _fixed(report, corpus, job)
    if brief.is_review:
        checks |= floor_probes(report, corpus)
    run_gate(job, "final", "8 polish", brief.rules, checks, subject="final")


def _fixed(report: Report, corpus: Corpus, job: Job) -> dict[str, Probe]:
    """A gap that gate 6b saw is judged again, since later steps may have closed it."""
    failed = [c for c in job.load(layout.gate("facts"), Gate).checks if c.passed is False]
    gaps = [no_obvious_gap(report, corpus) for check in failed if check.name == "no_obvious_gap"]

    def p1_fixed(_threshold: int) -> Outcome:
        still = reasons_against(gaps, engine_for(job, "synthesize")) if gaps else []
        return none_of(["a gap is still open" for _ in still], CURE)

    p0 = none_of([check.details for check in failed if check.blocking], CURE)
    return {"p0_fixed": lambda _: p0, "p1_fixed": p1_fixed}
