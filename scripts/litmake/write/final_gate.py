"""Step: gate 8, on the text as it will be published."""

import re

from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import judged
from litmake.gates.runner import Probe, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.records.gates import Gate
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.quotations import without_quotations
from litmake.write.faults import ALL_BUT_PLACEHOLDERS, CURE, Faults
from litmake.write.judged import one_voice

_TYPED_CITATION = re.compile(r"\[\d+(?:[,–-] ?\d+)*\]|\\cite|\[@")


def run(brief: GateBrief, job: Job) -> None:
    report = job.load(brief.report or layout.REPORT, Report)
    corpus = load_corpus(job, brief.units, report.supplements)
    facts = job.load(layout.gate("facts"), Gate)
    still_open = [check for check in facts.checks if check.passed is False]
    texts = [sentence.text for section in report.parts for sentence in section.sentences()]
    faults = Faults(report.parts, corpus)
    checks: dict[str, Probe] = {
        "p0_fixed": lambda _: none_of([c.details for c in still_open if c.blocking], CURE),
        "p1_fixed": lambda _: none_of(
            ["a gap is still open" for c in still_open if c.name == "no_obvious_gap"], CURE
        ),
        "no_placeholder": faults.none_of("placeholder"),
        "uniform_citations": lambda _: none_of(
            [text for text in texts if _TYPED_CITATION.search(without_quotations(text))],
            "Cite with [@finding-id] or [@source-id].",
        ),
        "sentence_rule": faults.none_of(*ALL_BUT_PLACEHOLDERS),
        "one_voice": judged(job, "synthesize", one_voice(report), CURE),
    }
    run_gate(job, "final", "8 polish", brief.rules, checks, subject="final")
