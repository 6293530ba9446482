"""Step: put the answer and the summary before the units' sections."""

from litmake.engines.choose import engine_for
from litmake.gates.corpus import load_corpus
from litmake.records.briefs import AssembleBrief
from litmake.records.documents import Report, Section
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.compose import compose
from litmake.write.section import publish_draft


def run(brief: AssembleBrief, job: Job) -> None:
    corpus, engine = load_corpus(job, brief.units), engine_for(job, "synthesize")
    answer = Section(id=layout.ANSWER, title="Answer", paragraphs=[])
    summary = Section(id=layout.SUMMARY, title="Summary", paragraphs=[])
    compose(answer, "answer", brief.edits.get(answer.id), brief.audience, corpus, engine)
    compose(summary, "summary", brief.edits.get(summary.id), brief.audience, corpus, engine)
    sections = job.load_each(layout.SECTION, Section, brief.units)
    title = corpus.units[0].question
    job.save(layout.REPORT, Report(title=title, answer=answer, summary=summary, sections=sections))
    publish_draft(answer, job)
    publish_draft(summary, job)
