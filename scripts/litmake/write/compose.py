"""Getting a section written: by the user, or by the engine until its sentences hold."""

from dataclasses import dataclass
from typing import Any

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import sentence_faults
from litmake.engines.interface import Declined, Engine, ask_one
from litmake.engines.tasks.views import claim_view
from litmake.engines.tasks.write_prose import Draft, Part, WriteProse
from litmake.gates.judgments import reasons_against
from litmake.gates.support import objections
from litmake.records.documents import Paragraph, Removed, Section, Sentence
from litmake.records.errors import EngineError
from litmake.records.question import Audience
from litmake.text.normalise import tidy
from litmake.write.drafts import parse_draft
from litmake.write.judged import addresses_thesis

MAX_CYCLES = 3
_DRAFTED: Any = {"paragraphs": {"__all__": {"sentences"}}}


@dataclass
class Writer:
    """Fills one section, and can be asked to revise it."""

    section: Section
    part: Part
    audience: Audience
    corpus: Corpus
    engine: Engine

    def write(self, edit: str | None) -> None:
        """The user's text is taken as it is, for the gates to judge."""
        section = self.section
        if edit is not None:
            section.paragraphs, section.by_user = (
                parse_draft(edit, section.title, self.corpus),
                True,
            )
        elif self.corpus.claims:
            self._draft(None, [])

    def revise(self, reasons: list[str]) -> None:
        """Answer a judge's objections to the whole. The user's text is never touched."""
        if self.section.by_user or not self.section.paragraphs:
            return
        issues = [Removed(text="", reason=reason) for reason in reasons]
        previous = Draft.model_validate(self.section.model_dump(include=_DRAFTED))
        kept, removed = self.section.paragraphs, self.section.removed
        self.section.cycles.append(issues)
        if not (self._draft(previous, issues) and self.section.paragraphs):
            self.section.paragraphs = kept
            self.section.cycles.append(removed)

    def _draft(self, previous: Draft | None, issues: list[Removed]) -> bool:
        """Whether the engine gave any draft."""
        section, corpus, drafted = self.section, self.corpus, False
        task = WriteProse(
            question=corpus.units[0].question,
            audience=self.audience,
            part=self.part,
            claims=[claim_view(claim, corpus) for claim in corpus.claims],
        )
        for _ in range(MAX_CYCLES):
            asked = task.model_copy(update={"previous": previous, "issues": issues})
            draft = ask_one(self.engine, asked)
            if isinstance(draft, Declined):
                if section.paragraphs:
                    break
                raise EngineError(
                    f"The engine could not write {section.title}: {draft.reason}. Choose another "
                    f"`models.writer`, or write it yourself in edits/{section.id}.md."
                )
            section.paragraphs, issues = _sift(draft, corpus, self.engine)
            section.cycles.append(issues)
            drafted = True
            if not issues or draft == previous:
                break
            previous = draft
        return drafted

    def thesis_objections(self) -> list[str]:
        """What gate 6a will say against a unit's generated section."""
        if self.part != "section" or self.section.by_user or not self.section.paragraphs:
            return []
        return reasons_against([addresses_thesis(self.section, self.corpus)], self.engine)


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
