"""Step: halt before anything is written if a section cannot have the floor of papers."""

from litmake.gates.corpus import load_corpus
from litmake.gates.runner import Outcome, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.outline import Groundwork
from litmake.store import review_layout
from litmake.store.job import Job
from litmake.text.wording import count
from litmake.write.review.floor import INSTEAD, MORE_PAPERS
from litmake.write.review.outline_checks import EDIT
from litmake.write.review.papers import findings_of, primary

_CURE = f"{MORE_PAPERS} To join it to another section: {EDIT} {INSTEAD}"


def run(brief: GateBrief, job: Job) -> None:
    """A decision is offered on the thinnest section."""
    groundwork = job.load(review_layout.GROUNDWORK, Groundwork)
    corpus = load_corpus(job, brief.units, groundwork.supplements)
    papers = {plan.id: len(primary(findings_of(plan, corpus), corpus)) for plan in groundwork.plans}
    thinnest = min(papers, key=lambda section: papers[section], default="")

    def paper_count(threshold: int) -> Outcome:
        short = [
            f"{plan.title} has {count(papers[plan.id], 'primary paper')} with a finding"
            for plan in groundwork.plans
            if papers[plan.id] < threshold
        ]
        return Outcome(not short, "\n".join(short), _CURE, papers.get(thinnest), threshold)

    name, checks = review_layout.PAPERS_GATE, {"paper_count": paper_count}
    run_gate(job, name, f"papers ({thinnest})", brief.rules, checks, subject=thinnest)
