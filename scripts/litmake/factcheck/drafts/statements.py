"""From marked text to its cited sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litmake.factcheck.drafts.marks import BREAK, CELL, MARK, Marks
from litmake.factcheck.drafts.shares import Share, plain, says_something, shares
from litmake.records.papers import CELL_SEPARATOR
from litmake.text.sentences import sentence_spans

_ENDS = re.compile(rf"{MARK.pattern}\.\s+(?=\w)")
"""A stop after a citation ends a sentence, even if the next one starts with "pH"."""
_OPENS = re.compile(rf"(?:^|(?<!\bal)[.!?]\s)\s*({MARK.pattern})(?=\s+[a-z])")


class Statement(NamedTuple):
    """A cited sentence."""

    text: str
    line: int
    """Where it starts. In a DOCX, its paragraph."""
    shares: list[Share]
    file: str = ""


def statements(text: str, marks: Marks, line: int = 1) -> Iterator[Statement]:
    for paragraph in text.split(BREAK):
        for start, sentence in _sentences(paragraph, marks) if MARK.search(paragraph) else ():
            if MARK.search(sentence):
                shown = MARK.sub(lambda mark: _name(mark, marks), sentence)
                at = line + paragraph.count("\n", 0, start + len(sentence) - len(sentence.lstrip()))
                yield Statement(plain(shown), at, shares(sentence, marks))
        line += paragraph.count("\n")


def _name(mark: re.Match[str], marks: Marks) -> str:
    """A citation that a sentence needs for its grammar is shown by its keys."""
    citation = marks[mark[0]]
    is_needed = citation.narrative or not mark.string[: mark.start()].strip()
    return ", ".join(f"@{key}" for key in citation.keys) if is_needed else mark[0]


def _sentences(paragraph: str, marks: Marks) -> Iterator[tuple[int, str]]:
    """Each with its start. A table row is one sentence if a cell of it only names the study."""
    cells = paragraph.split(CELL)
    if len(cells) > 1 and not any(says_something(cell) for cell in cells if MARK.search(cell)):
        cited = "".join(MARK.findall(paragraph))
        row = CELL_SEPARATOR.join(filter(None, map(plain, cells)))
        yield len(paragraph) - len(paragraph.lstrip()), row + cited
        return
    offset = 0
    for cell in cells:
        spans = sentence_spans(_for_splitting(cell, marks))[1:]
        starts = sorted(
            {0, *(start for start, _ in spans), *(m.end() for m in _ENDS.finditer(cell))}
        )
        for start, end in zip(starts, [*starts[1:], len(cell)], strict=True):
            yield offset + start, cell[start:end]
        offset += len(cell) + 1


def _for_splitting(text: str, marks: Marks) -> str:
    """The same length. A citation after the stop is a space, and so stays with its sentence."""
    opening = {match[1] for match in _OPENS.finditer(text)}
    return MARK.sub(lambda m: "X" if marks[m[0]].narrative or m[0] in opening else " ", text)
