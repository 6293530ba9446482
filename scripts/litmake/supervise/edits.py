"""The edit engine: from find-and-replace on a section's text to splices that can be undone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from litmake.records.documents import Paragraph, Section, Sentence
from litmake.records.edits import Edit, Splice
from litmake.write.drafts import with_citation

AMBIGUOUS = "its `find` occurs more than once"


class Proposal(NamedTuple):
    """A run of one paragraph's sentences, and its text once the edits that touch it are made."""

    paragraph: int
    at: int
    before: list[Sentence]
    text: str
    edits: list[Edit]


class _Hit(NamedTuple):
    paragraph: int
    start: int
    end: int
    edit: Edit


def sentence_text(sentence: Sentence) -> str:
    citation = f"[@{'; @'.join(sentence.findings)}]" if sentence.findings else ""
    return with_citation(sentence.text, citation)


def section_text(section: Section) -> str:
    return "\n\n".join(map(_paragraph_text, section.paragraphs))


def propose(
    section: Section, edits: Iterable[Edit]
) -> tuple[list[Proposal], list[tuple[Edit, str]]]:
    """What the edits come to, the last in the text first, and why each of the others is refused."""
    texts = list(map(_paragraph_text, section.paragraphs))
    hits, refused = [], []
    for edit in {(edit.find, edit.replace): edit for edit in edits}.values():
        places = [(n, at) for n, text in enumerate(texts) for at in _starts(edit.find, text)]
        if edit.find == edit.replace:
            refused.append((edit, "it changes nothing"))
        elif len(places) == 1:
            hits.append(_Hit(*places[0], places[0][1] + len(edit.find), edit))
        else:
            refused.append((edit, AMBIGUOUS if places else "its `find` is in no paragraph"))
    clear = [hit for hit in hits if sum(_overlap(hit, other) for other in hits) == 1]
    refused += [(hit.edit, "it overlaps another edit") for hit in hits if hit not in clear]
    proposals = [
        proposal
        for number, paragraph in enumerate(section.paragraphs)
        for proposal in _proposals(number, paragraph, [h for h in clear if h.paragraph == number])
    ]
    return proposals[::-1], refused


def splice(section: Section, paragraph: int, at: int, length: int, after: list[Sentence]) -> Splice:
    """Changes the section. Later places shift, so make several from the end backwards."""
    sentences = section.paragraphs[paragraph].sentences
    before = sentences[at : at + length]
    sentences[at : at + length] = after
    emptied = None if sentences else section.paragraphs.pop(paragraph)
    return Splice(
        section=section.id, paragraph=paragraph, at=at, before=before, after=after, emptied=emptied
    )


def undo(section: Section, splices: Sequence[Splice]) -> None:
    """Takes back the section's splices, given in the order in which they were made."""
    for made in reversed([made for made in splices if made.section == section.id]):
        if made.emptied:
            section.paragraphs.insert(made.paragraph, made.emptied.model_copy(deep=True))
        splice(section, made.paragraph, made.at, len(made.after), made.before)


def _paragraph_text(paragraph: Paragraph) -> str:
    return " ".join(map(sentence_text, paragraph.sentences))


def _starts(find: str, text: str) -> list[int]:
    """Two are enough to know that there are too many. They may overlap."""
    first = text.find(find) if find.strip() else -1
    return [at for at in (first, text.find(find, first + 1)) if first >= 0 and at >= 0]


def _overlap(one: _Hit, other: _Hit) -> bool:
    return one.paragraph == other.paragraph and one.start < other.end and other.start < one.end


def _proposals(number: int, paragraph: Paragraph, hits: list[_Hit]) -> Iterator[Proposal]:
    """Edits that touch one sentence are checked together, so they make one proposal."""
    text, sentences = _paragraph_text(paragraph), paragraph.sentences
    starts = list(accumulate((len(sentence_text(s)) + 1 for s in sentences), initial=0))
    runs: list[tuple[int, int, list[_Hit]]] = []
    for hit in sorted(hits, key=lambda hit: hit.start):
        first = max(at for at, start in enumerate(starts) if start <= hit.start)
        last = max(at for at, start in enumerate(starts) if start <= hit.end)
        if runs and first <= runs[-1][1]:
            runs[-1] = (runs[-1][0], last, [*runs[-1][2], hit])
        else:
            runs.append((first, last, [hit]))
    for first, last, own in runs:
        edited = text[: starts[last + 1] - 1]
        for hit in reversed(own):
            edited = edited[: hit.start] + hit.edit.replace + edited[hit.end :]
        edits = [hit.edit for hit in own]
        yield Proposal(number, first, sentences[first : last + 1], edited[starts[first] :], edits)
