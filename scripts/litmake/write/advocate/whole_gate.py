"""Step: gate 7.5, on the debate over the whole text."""

from litmake.gates.runner import UNJUDGED, Outcome, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Report
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.advocate.probes import DECIDE, debate_probes

_NAME = "the review"


def run(brief: GateBrief, job: Job) -> None:
    debate = job.load(layout.SYNTHESIZED, Report).advocate
    checks = debate_probes({_NAME: debate}, [_NAME] * bool(debate and not debate.document_thesis))
    checks["coherent"] = checks["themes_valid"] = lambda _: UNJUDGED
    if debate and (found := debate.strategic_assessment):
        coherence, themes = found.thesis_coherence, found.cross_cutting_themes
        checks["coherent"] = lambda _: Outcome(coherence != "WEAK_DOCUMENTED", coherence, DECIDE)
        checks["themes_valid"] = lambda _: Outcome(themes != "INVALID", themes, DECIDE)
    run_gate(
        job,
        layout.WHOLE_ADVOCATE_GATE,
        "7.5 devil's advocate on the whole",
        {} if debate and debate.status == "SKIPPED" else brief.rules,
        checks,
        subject="7.5",
        records=[debate] if debate else [],
    )
