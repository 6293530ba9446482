"""Step: Gate A. Every claim's confidence is computed again from its findings."""

from litmake.checks.corpus import Corpus
from litmake.gates.corpus import load_corpus
from litmake.gates.runner import Probe, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.claims import Claims
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import count


def run(brief: GateBrief, job: Job) -> None:
    corpus, claims = load_corpus(job, brief.units), job.load(layout.CLAIMS, Claims)
    for claim in claims.claims:
        if claim.lowered:
            job.log.write("lowered", claim=claim.id, reason=claim.reason)
    run_gate(job, "depth", "A depth", brief.rules, depth_checks(corpus, claims))


def depth_checks(corpus: Corpus, claims: Claims) -> dict[str, Probe]:
    lowered = sum(claim.lowered for claim in claims.claims)
    outcome = none_of(
        corpus.claim_faults(claims.rule),
        "Build again with --forceall.",
        f"{count(len(claims.claims), 'claim')} recomputed, {lowered} lowered from HIGH to LOW",
    )
    return {"confidence_earned": lambda _: outcome}
