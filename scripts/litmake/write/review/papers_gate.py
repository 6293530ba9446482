"""Step: halt before anything is written if the floor of papers cannot be met."""

from litmake.gates.corpus import corpus_of, load_corpus
from litmake.gates.runner import at_least, run_gate
from litmake.records.outline import Assignment
from litmake.records.review_briefs import PapersBrief
from litmake.store import review_layout
from litmake.store.job import Job
from litmake.write.review.floor import INSTEAD
from litmake.write.review.outline_checks import EDIT
from litmake.write.review.papers import findings_of, primary

_MORE = "Add papers to the library, widen the key terms, or choose a deeper preset."


def run(brief: PapersBrief, job: Job) -> None:
    if section := brief.section:
        assignment = job.load(review_layout.ASSIGNMENT.format(section=section), Assignment)
        corpus, plan = corpus_of(assignment.evidence, job.store), assignment.plans[0]
        papers, what = primary(findings_of(plan, corpus), corpus), f"for {plan.title}"
        name, stage = review_layout.PAPERS_GATE.format(section=section), f"papers ({section})"
        cure = f"{_MORE} To join it to another section: {EDIT} {INSTEAD}"
    else:
        corpus = load_corpus(job, brief.units)
        papers, what = primary(corpus.findings, corpus), "in the whole run; each section needs them"
        name, stage, cure = "papers", "papers", f"{_MORE} {INSTEAD}"
    checks = {"paper_count": at_least(len(papers), f"primary papers with a finding {what}", cure)}
    run_gate(job, name, stage, brief.rules, checks, subject=section)
