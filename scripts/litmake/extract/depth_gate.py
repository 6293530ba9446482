"""Step: Gate A. Every claim's confidence is computed again from its findings."""

from litmake.gates.corpus import load_corpus
from litmake.gates.runner import none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.claims import Claims
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import count


def run(brief: GateBrief, job: Job) -> None:
    corpus, claims = load_corpus(job, brief.units), job.load(layout.CLAIMS, Claims)
    lowered = [claim for claim in claims.claims if claim.lowered]
    for claim in lowered:
        job.log.write("lowered", claim=claim.id, reason=claim.reason)
    outcome = none_of(
        corpus.claim_faults(claims.rule),
        "Build again with --forceall.",
        f"{count(len(claims.claims), 'claim')} recomputed, {len(lowered)} lowered from HIGH to LOW",
    )
    run_gate(job, "depth", "A depth", brief.rules, {"confidence_earned": lambda _: outcome})
