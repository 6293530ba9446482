"""From a flat run of headings, paragraphs and tables to passages that know their section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from litmake.readers.documents.parts import is_back_matter, is_references, is_usual_heading, part_of
from litmake.readers.documents.tables import Cell, row_passages
from litmake.records.papers import Paper, Part, Passage
from litmake.records.sources import FULLTEXT_SECTIONS
from litmake.text.normalise import shorten, squash

FULL_PAPER_WORDS = 1200
"""Longer than any abstract, so a text of this length is a paper even with no headings."""

_IN_ABSTRACT = 100


@dataclass(frozen=True)
class Block:
    text: str
    kind: Literal["heading", "text", "caption", "table"] = "text"
    level: int = 1
    page: int | None = None
    rows: Sequence[Sequence[Cell]] = ()
    """For a table, whose `text` is its caption."""
    header_rows: int = 1


def paper_of(blocks: Sequence[Block]) -> Paper:
    """Back matter is left out, and the reference list with it."""
    passages: list[Passage] = []
    open_sections: list[tuple[Block, Part]] = []
    skipping: int | None = None
    for block in _nest_abstract(blocks):
        if skipping is not None and (block.kind != "heading" or block.level > skipping):
            continue
        skipping = None
        if block.kind == "heading":
            open_sections = [s for s in open_sections if _holds(*s, block)]
            outer = open_sections[-1][1] if open_sections else "other"
            if _is_left_out(block.text, outer):
                skipping = block.level
            else:
                open_sections.append((block, part_of(block.text, outer)))
        else:
            section = " > ".join(shorten(heading.text, 200) for heading, _ in open_sections)
            part = open_sections[-1][1] if open_sections else "other"
            place = Passage(text="", part=part, section=section, page=block.page)
            passages += _passages(block, place)
    return _divided(Paper(passages=passages))


def without_title(blocks: Sequence[Block], known: str) -> tuple[str, list[Block]]:
    """The title, and the other blocks. A first heading that outranks the rest is the title."""
    headings = [block for block in blocks if block.kind == "heading"]
    for heading in headings[:3]:
        outranks = all(h.level > heading.level for h in headings if h is not heading)
        is_title = squash(heading.text) == squash(known) or outranks
        if is_title and not is_usual_heading(heading.text):
            return heading.text, [block for block in blocks if block is not heading]
    return "", list(blocks)


def body_words(paper: Paper) -> int:
    return sum(word_count(p.text) for p in paper.passages if _is_body(p))


def word_count(text: str) -> int:
    """Scripts that use no spaces are counted by length."""
    return max(len(text.split()), len(text.encode(errors="ignore")) // 9)


def _is_body(passage: Passage) -> bool:
    return passage.kind == "text" and passage.part != "abstract"


def _holds(heading: Block, part: Part, inner: Block) -> bool:
    return inner.level == _IN_ABSTRACT != heading.level or (
        part != "abstract" and heading.level < inner.level
    )


def _is_left_out(heading: str, outer: Part) -> bool:
    """Under Results, "Funding" is a finding's subject and no statement of thanks."""
    return is_references(heading) or (outer != "results" and is_back_matter(heading))


def _passages(block: Block, place: Passage) -> Iterator[Passage]:
    if block.kind == "table":
        place = place.model_copy(update={"table": shorten(block.text, 200) or "Table"})
    if block.text:
        kind = "text" if block.kind == "text" else "caption"
        yield place.model_copy(update={"text": block.text, "kind": kind})
    yield from row_passages(block.rows, min(block.header_rows, len(block.rows) - 1), place)


def _nest_abstract(blocks: Sequence[Block]) -> Iterator[Block]:
    """An abstract's own Methods and Results may be set like the paper's, or the reverse."""
    level, structured, seen = 0, False, set[Part]()
    for index, block in enumerate(blocks):
        if block.kind != "heading":
            yield block
            continue
        part = part_of(block.text)
        if level and not seen and blocks[index - 1].kind == "heading":
            structured = True
        ended = "conclusion" in seen or (part == "introduction" and "results" in seen)
        if level and structured and not is_references(block.text):
            inside = not ended or (block.level > level and part == "other")
        else:
            inside = bool(level) and block.level > level and part != "introduction"
        if inside:
            seen.add(part)
            yield replace(block, level=_IN_ABSTRACT)
        else:
            level, structured, seen = block.level if part == "abstract" else 0, False, set()
            yield block


def _divided(paper: Paper) -> Paper:
    """A long text with too few headings is divided into thirds, so that it counts as full text."""
    total = body_words(paper)
    if paper.body_sections >= FULLTEXT_SECTIONS or total < FULL_PAPER_WORDS:
        return paper
    passages, done = [], 0
    for passage in paper.passages:
        if _is_body(passage):
            third = ("start", "middle", "end")[3 * done // (total + 1)]
            done += word_count(passage.text)
            section = f"{passage.section or 'Text'} ({third})"
            passage = passage.model_copy(update={"section": section})
        passages.append(passage)
    return Paper(passages=passages)
