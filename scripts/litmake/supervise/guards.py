"""What a model's text must pass before it takes the place of earlier text."""

from collections.abc import Iterable, Sequence

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import sentence_faults
from litmake.engines.interface import Engine
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.gates.support import objections
from litmake.records.documents import Removed, Section, Sentence
from litmake.text.normalise import tidy
from litmake.text.wording import some

MOST_LOST = 1 / 5
MAX_DRAFTS = 2


def sentences_of(drafted: Iterable[DraftSentence]) -> list[Sentence]:
    return [
        Sentence(text=tidy(sentence.text), findings=list(dict.fromkeys(sentence.findings)))
        for sentence in drafted
        if tidy(sentence.text)
    ]


def flaws(sentences: Sequence[Sentence], corpus: Corpus, engine: Engine) -> list[str]:
    """For each sentence, why it may not stand; "" if it may. What code fails is not judged."""
    reasons = ["; ".join(f.reason for f in sentence_faults(s, corpus)) for s in sentences]
    sound = [at for at, reason in enumerate(reasons) if not reason and sentences[at].findings]
    judged = objections([sentences[at] for at in sound], corpus, engine)
    for at, objection in zip(sound, judged, strict=True):
        reasons[at] = objection or ""
    return reasons


def sift(section: Section, before: Section | None, corpus: Corpus, engine: Engine) -> list[Removed]:
    """Takes the sentences that are new and do not hold out of the section."""
    known = list(before.sentences()) if before else []
    new = [sentence for sentence in section.sentences() if sentence not in known]
    failed = [(s, why) for s, why in zip(new, flaws(new, corpus, engine), strict=True) if why]
    gone = [sentence for sentence, _ in failed]
    for paragraph in section.paragraphs:
        paragraph.sentences = [s for s in paragraph.sentences if s not in gone]
    section.paragraphs = [paragraph for paragraph in section.paragraphs if paragraph.sentences]
    return [Removed(text=sentence.text, reason=why) for sentence, why in failed]


def loss(before: Section, after: Section, corpus: Corpus) -> str:
    """Why `after` may not replace `before`, if it has lost a citation or too much of the text."""
    kept = corpus.sources_of(cited_by(after))
    lost = [source.label for source in corpus.sources_of(cited_by(before)) if source not in kept]
    return shrinkage([before], [after]) or (f"it no longer cites {some(lost)}" if lost else "")


def shrinkage(before: Iterable[Section], after: Iterable[Section]) -> str:
    was, now = (
        sum(len(sentence.text.split()) for section in own for sentence in section.sentences())
        for own in (before, after)
    )
    too_short = now < (1 - MOST_LOST) * was
    return f"it keeps {now:,} of {was:,} words, and may lose only a fifth" * too_short


def cited_by(*sections: Section) -> list[str]:
    cited = (f for section in sections for s in section.sentences() for f in s.findings)
    return list(dict.fromkeys(cited))
