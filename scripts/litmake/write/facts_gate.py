"""Step: gate 6b, the fact check of the whole text."""

from litmake.checks.corpus import Corpus
from litmake.engines.choose import engine_for
from litmake.gates.approval import waiting_for
from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import judge, judged
from litmake.gates.runner import Outcome, Probe, none_of, run_gate
from litmake.gates.support import objections
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.faults import CURE, Faults, place
from litmake.write.judged import plain_text, sections_agree

_QUESTIONS = {
    "no_obvious_gap": "Does the text cover each claim, of those listed at its end, that a reader "
    "would need?",
    "data_has_method": "Is it clear for each key figure what kind of study or comparison gave it?",
}


def run(brief: GateBrief, job: Job) -> None:
    corpus, report = load_corpus(job, brief.units), job.load(layout.REPORT, Report)
    claims = "\n".join(f"{c.text} ({c.confidence})" for c in corpus.claims if c.studies.total > 1)
    material = f"{plain_text(*report.parts)}\n\nClaims with several studies\n{claims}"
    faults = Faults(report.parts, corpus)
    checks: dict[str, Probe] = {
        "numbers_match": faults.none_of("number", "citation"),
        "citations_support": lambda _: _supported(report, corpus, job),
        "sections_agree": judged(job, "synthesize", sections_agree(report), CURE),
        **{name: judge(job, "synthesize", ask, material, CURE) for name, ask in _QUESTIONS.items()},
    }
    waiting = waiting_for(brief.approval, plain_text(*report.parts), "the files in sections/")
    run_gate(job, "facts", "6b fact check", brief.rules, checks, waiting=waiting)


def _supported(report: Report, corpus: Corpus, job: Job) -> Outcome:
    """Each section is judged on the evidence that its writer had, so no call is made twice."""
    engine = engine_for(job, "synthesize")
    faults, assessed = [], False
    for section in report.parts:
        seen = corpus.for_section(section.id)
        cited = [sentence for sentence in section.sentences() if sentence.findings]
        for sentence, objection in zip(cited, objections(cited, seen, engine), strict=True):
            assessed |= objection is not None
            faults += [f'{place(section)}: "{sentence.text}": {objection}'] if objection else []
    return none_of(faults, CURE) if assessed else Outcome(None, "rules cannot judge this")
