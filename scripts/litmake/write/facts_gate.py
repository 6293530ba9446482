"""Step: gate 6b, the fact check of the whole text."""

from litmake.gates.approval import waiting_for
from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import judge, judged
from litmake.gates.runner import Probe, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.faults import CURE, Faults
from litmake.write.judged import no_obvious_gap, plain_text, sections_agree, with_claims
from litmake.write.supported import supported

_METHOD = "Is it clear for each key figure what kind of study or comparison gave it?"


def run(brief: GateBrief, job: Job) -> None:
    report = job.load(layout.REPORT, Report)
    corpus = load_corpus(job, brief.units, report.supplements)
    checks: dict[str, Probe] = {
        "numbers_match": Faults(report.parts, corpus).none_of("number", "citation"),
        "citations_support": lambda _: supported(report.parts, corpus, job),
        "sections_agree": judged(job, "synthesize", sections_agree(report), CURE),
        "no_obvious_gap": judged(job, "synthesize", no_obvious_gap(report, corpus), CURE),
        "data_has_method": judge(job, "synthesize", _METHOD, with_claims(report, corpus), CURE),
    }
    waiting = waiting_for(brief.approval, plain_text(*report.parts), "the files in sections/")
    run_gate(job, "facts", "6b fact check", brief.rules, checks, waiting=waiting)
