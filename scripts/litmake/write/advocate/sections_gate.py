"""Step: gate 6c, on the debates over the sections."""

from litmake.gates.corpus import load_corpus
from litmake.gates.runner import UNJUDGED, at_most, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import listing
from litmake.write.advocate.probes import DECIDE, debate_probes


def run(brief: GateBrief, job: Job) -> None:
    report = job.load(layout.REPORT, Report)
    corpus = load_corpus(job, brief.units, report.supplements)
    debates = {
        section.id: section.advocate
        for section in report.sections
        if section.role == "body" and (section.thesis or corpus.for_section(section.id).claims)
    }
    held = [debate for debate in debates.values() if debate]
    disputed = [debate.section_id for debate in held if debate.is_disputed]
    weak = [
        f"the thesis of {d.section_id} is fundamentally weak" for d in held if d.fundamentally_weak
    ]
    checks = debate_probes(debates, [d.section_id for d in held if not d.thesis_identified])
    checks["open_share"] = at_most(
        round(100 * len(disputed) / (len(held) or 1)),
        f"percent of sections with a strategic challenge open: {listing(disputed) or 'none'}",
        DECIDE,
    )
    is_judged = any(debate.judged for debate in held)
    checks["thesis_sound"] = lambda _: none_of(weak, DECIDE) if is_judged else UNJUDGED
    stage = "6c devil's advocate"
    run_gate(job, layout.ADVOCATE_GATE, stage, brief.rules, checks, subject="6c", records=held)
