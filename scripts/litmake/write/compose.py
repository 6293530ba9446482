"""Getting a section written: by the user, or by the engine until its sentences hold."""

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import sentence_faults
from litmake.engines.interface import Declined, Engine, ask_one
from litmake.engines.tasks.views import claim_view
from litmake.engines.tasks.write_prose import Draft, Part, WriteProse
from litmake.gates.support import objections
from litmake.records.documents import Paragraph, Removed, Section, Sentence
from litmake.records.errors import EngineError
from litmake.records.question import Audience
from litmake.text.normalise import tidy
from litmake.write.drafts import parse_draft

MAX_CYCLES = 3


def compose(
    section: Section,
    part: Part,
    edit: str | None,
    audience: Audience,
    corpus: Corpus,
    engine: Engine,
) -> Section:
    """Fill an empty section. The user's text is taken as it is, for the gates to judge."""
    if edit is not None:
        section.paragraphs, section.by_user = parse_draft(edit, section.title, corpus), True
        return section
    if not corpus.claims:
        return section
    task = WriteProse(
        question=corpus.units[0].question,
        audience=audience,
        part=part,
        claims=[claim_view(claim, corpus) for claim in corpus.claims],
    )
    for _ in range(MAX_CYCLES):
        draft = ask_one(engine, task)
        if isinstance(draft, Declined):
            if section.paragraphs:
                break
            raise EngineError(
                f"The engine could not write {section.title}: {draft.reason}. Choose another "
                f"`models.writer`, or write it yourself in edits/{section.id}.md."
            )
        section.paragraphs, issues = _sift(draft, corpus, engine)
        section.cycles.append(issues)
        if not issues or draft == task.previous:
            break
        task = task.model_copy(update={"previous": draft, "issues": issues})
    return section


def _sift(draft: Draft, corpus: Corpus, engine: Engine) -> tuple[list[Paragraph], list[Removed]]:
    """The sentences that hold, and why the others do not. What code fails is not judged."""
    paragraphs = [
        [
            Sentence(text=tidy(sentence.text), findings=list(dict.fromkeys(sentence.findings)))
            for sentence in paragraph.sentences
            if tidy(sentence.text)
        ]
        for paragraph in draft.paragraphs
    ]
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    why = {id(s): "; ".join(f.reason for f in sentence_faults(s, corpus)) for s in sentences}
    sound = [sentence for sentence in sentences if not why[id(sentence)]]
    for sentence, objection in zip(sound, objections(sound, corpus, engine), strict=True):
        why[id(sentence)] = objection or ""
    kept = ([sentence for sentence in own if not why[id(sentence)]] for own in paragraphs)
    return (
        [Paragraph(sentences=own) for own in kept if own],
        [Removed(text=s.text, reason=why[id(s)]) for s in sentences if why[id(s)]],
    )
