"""What a model's text must pass before it takes the place of earlier text."""

from collections.abc import Iterable

from litmake.checks.corpus import Corpus
from litmake.engines.interface import Engine
from litmake.records.documents import Removed, Section, cited_by
from litmake.text.wording import some
from litmake.write.vetting import flaws

MOST_LOST = 1 / 5
MAX_DRAFTS = 2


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
