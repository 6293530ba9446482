"""Step: gate 7, on the synthesis."""

from litmake.gates.approval import waiting_for
from litmake.gates.corpus import load_corpus
from litmake.gates.runner import run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.store import layout, review_layout
from litmake.store.job import Job
from litmake.write.judged import plain_text
from litmake.write.review.synthesis_checks import synthesis_probes


def run(brief: GateBrief, job: Job) -> None:
    draft, report = (job.load(name, Report) for name in (layout.REPORT, layout.SYNTHESIZED))
    corpus = load_corpus(job, brief.units, report.supplements)
    probes = synthesis_probes(draft, report, corpus, job)
    waiting = waiting_for(brief.approval, plain_text(*report.parts), review_layout.SYNTHESIS_MD)
    name = "synthesis"
    run_gate(job, name, "7 synthesis", brief.rules, probes, subject=name, waiting=waiting)
