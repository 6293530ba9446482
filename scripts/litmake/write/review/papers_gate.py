"""Step: halt before the outline if no section could have the floor of papers."""

from litmake.gates.corpus import load_corpus
from litmake.gates.runner import at_least, run_gate
from litmake.records.briefs import GateBrief
from litmake.store.job import Job
from litmake.write.review.floor import INSTEAD, MORE_PAPERS
from litmake.write.review.papers import primary


def run(brief: GateBrief, job: Job) -> None:
    corpus = load_corpus(job, brief.units)
    what = "primary papers with a finding in the whole run; each section needs that many"
    probe = at_least(len(primary(corpus.findings, corpus)), what, f"{MORE_PAPERS} {INSTEAD}")
    run_gate(job, "papers", "papers", brief.rules, {"paper_count": probe})
