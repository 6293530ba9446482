"""Step: put the introduction and the sections together, and make them agree."""

from litmake.engines.choose import engine_for
from litmake.gates.corpus import load_corpus
from litmake.records.documents import Report, Section
from litmake.records.outline import Groundwork
from litmake.records.review_briefs import ArticleBrief
from litmake.store import layout, review_layout
from litmake.store.job import Job
from litmake.write.judged import sections_agree
from litmake.write.reconcile import reconcile
from litmake.write.review.desk import Desk
from litmake.write.review.parts import written


def run(brief: ArticleBrief, job: Job) -> None:
    groundwork = job.load(review_layout.GROUNDWORK, Groundwork)
    corpus = load_corpus(job, brief.units, groundwork.supplements)
    parts = [review_layout.INTRODUCTION, *(plan.id for plan in groundwork.plans)]
    report = Report(
        title=corpus.units[0].question,
        answer=Section(id=layout.ANSWER, title="Answer", paragraphs=[]),
        summary=Section(id=layout.SUMMARY, title="Summary", paragraphs=[]),
        sections=[written(part, job) for part in parts],
        supplements=groundwork.supplements,
    )
    engine = engine_for(job, "synthesize")
    writers = Desk(corpus, engine, brief.audience, brief.as_of, groundwork.plans).writers(report)
    reconcile(report, writers, writers, [sections_agree], job)
    job.save(layout.REPORT, report)
