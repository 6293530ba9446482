"""Step: put the answer and the summary before the units' sections, and make the parts agree."""

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import section_faults
from litmake.engines.choose import engine_for
from litmake.engines.interface import Engine
from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import reasons_against
from litmake.records.briefs import AssembleBrief
from litmake.records.documents import Report, Section
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.quotations import quotations
from litmake.write.compose import MAX_CYCLES, Writer
from litmake.write.judged import one_voice, plain_text, sections_agree
from litmake.write.section import publish_draft


def run(brief: AssembleBrief, job: Job) -> None:
    corpus, engine = load_corpus(job, brief.units), engine_for(job, "synthesize")
    written = [unit for unit in brief.units if unit not in brief.removed]
    report = Report(
        title=corpus.units[0].question,
        answer=Section(id=layout.ANSWER, title="Answer", paragraphs=[]),
        summary=Section(id=layout.SUMMARY, title="Summary", paragraphs=[]),
        sections=job.load_each(layout.SECTION, Section, written),
    )
    opening = [
        Writer(report.answer, "answer", brief.audience, corpus, engine),
        Writer(report.summary, "summary", brief.audience, corpus, engine),
    ]
    for writer in opening:
        writer.write(brief.edits.get(writer.section.id))
    units = [
        Writer(section, "section", brief.audience, corpus.for_section(section.id), engine)
        for section in report.sections
    ]
    before = [section.paragraphs for section in report.sections]
    _reconcile(report, [*opening, *units], corpus, engine)
    job.save(layout.REPORT, report)
    publish_draft(report.answer, job)
    publish_draft(report.summary, job)
    for section, paragraphs in zip(report.sections, before, strict=True):
        if section.paragraphs != paragraphs:
            job.tell(
                f"{section.title} was revised to fit the other parts. "
                f"{layout.SECTION_MD.format(unit=section.id)} keeps its earlier text."
            )


def _reconcile(report: Report, writers: list[Writer], corpus: Corpus, engine: Engine) -> None:
    """Send what gates 6b and 8 would block back to the writers of the parts at fault."""
    if section_faults([part for part in report.parts if part.by_user], corpus):
        return  # the gate stops on these before it pays for a judgment
    for _ in range(MAX_CYCLES - 1):
        reasons = reasons_against([sections_agree(report), one_voice(report)], engine)
        if not reasons:
            return
        named = [w for w in writers if any(_points_at(why, w.section) for why in reasons)]
        for writer in named or writers[:2]:
            passed = writer.section.model_copy(deep=True)
            writer.revise(reasons)
            if writer.thesis_objections():  # gate 6a has seen only the earlier text
                writer.section.paragraphs = passed.paragraphs
                writer.section.cycles.append(passed.removed)


def _points_at(reason: str, section: Section) -> bool:
    text = plain_text(section)
    return section.title in reason or any(q and q.strip(".") in text for q in quotations(reason))
