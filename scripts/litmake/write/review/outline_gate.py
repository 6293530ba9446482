"""Step: gate 3, on the outline."""

from litmake.gates.approval import waiting_for
from litmake.gates.runner import run_gate
from litmake.records.outline import Outline
from litmake.records.review_briefs import OutlineGateBrief
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.review.outline_checks import outline_probes, without


def run(brief: OutlineGateBrief, job: Job) -> None:
    planned = job.load(layout.OUTLINE, Outline).sections
    kept = without(planned, brief.removed)
    brief.rules["sections_at_least"].waived |= len(kept) < len(planned)
    content = "\n".join(plan.model_dump_json() for plan in planned)
    waiting = waiting_for(brief.approval, content, layout.OUTLINE_MD)
    probes = outline_probes(kept, job)
    run_gate(job, "outline", "3 outline", brief.rules, probes, subject="outline", waiting=waiting)
