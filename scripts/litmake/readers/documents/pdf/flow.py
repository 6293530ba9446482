"""Chunks as blocks: paragraphs joined across columns and pages, around what interrupts them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from litmake.readers.documents.captions import is_caption
from litmake.readers.documents.cues import has_cue
from litmake.readers.documents.line_ends import LineJoiner, ends_sentence
from litmake.readers.documents.outline import Block
from litmake.readers.documents.pdf.chunks import Chunk
from litmake.readers.documents.pdf.layout import Style, same_size
from litmake.readers.documents.pdf.ranks import heading_text

_SHORT_NOTE = 900


@dataclass
class _Paragraph:
    is_main: bool
    chunks: list[Chunk] = field(default_factory=list)


def flowed(
    chunks: Sequence[Chunk], fixed: dict[Chunk, Block], body: Style, joiner: LineJoiner
) -> list[Block]:
    """`fixed` has the chunks that are known to be headings or tables."""
    items: list[Block | _Paragraph] = []
    main: _Paragraph | None = None
    # Abstracts and, in some journals, methods are set smaller: a heading's first text tells.
    section: Style | None = None
    for chunk in chunks:
        if block := fixed.get(chunk):
            items.append(block)
            if block.kind == "heading":
                main, section = None, None
            continue
        if section is None and chunk.is_prose and not is_caption(chunk.text):
            section = chunk.style
        if _is_running_text(chunk, main, (body, section or body)):
            if main is None or not _continues(main.chunks[-1], chunk):
                main = _Paragraph(is_main=True)
                items.append(main)
            main.chunks.append(chunk)
        elif _continues_note(items[-1] if items else None, chunk):
            assert isinstance(items[-1], _Paragraph)
            items[-1].chunks.append(chunk)
        elif is_caption(chunk.text) or (chunk.is_prose and not _is_imprint(chunk)):
            items.append(_Paragraph(False, [chunk]))
    return [item if isinstance(item, Block) else _block(item, joiner) for item in items]


def heading_block(chunk: Chunk, level: int, joiner: LineJoiner) -> Block:
    text = (
        joiner.join([line.text for line in chunk.lines]) if chunk.lines[1:] else heading_text(chunk)
    )
    return Block(text, "heading", level, chunk.page)


def _is_running_text(chunk: Chunk, main: _Paragraph | None, styles: Sequence[Style]) -> bool:
    if not any(same_size(chunk.style.size, style.size) for style in styles):
        return False
    if main and chunk.box is main.chunks[-1].box:
        return True
    if is_caption(chunk.text) or _is_imprint(chunk):
        is_open = main is not None and not ends_sentence(main.chunks[-1].text)
        return is_open and chunk.text[0].islower()
    is_tail = ends_sentence(chunk.text) and chunk.style in styles and len(chunk.text) > 3
    return chunk.is_prose or is_tail


def _is_imprint(chunk: Chunk) -> bool:
    text = chunk.box.text
    is_short = len(text) < _SHORT_NOTE
    return is_short and (has_cue("imprint", text) or bool(re.search(r"©|\w@\w", text)))


def _continues(last: Chunk, chunk: Chunk) -> bool:
    """A column may end where a sentence does. Then only a missing indent shows that it goes on."""
    if chunk.box is last.box or not same_size(last.style.size, chunk.style.size):
        return False
    if chunk.text[0].islower():
        return True
    end = last.lines[-1]
    is_full = last.box.right - end.right < 0.15 * (last.box.right - last.box.left)
    if not ends_sentence(last.text):
        return is_full or end.text[-1] in ",-−–(=<>"
    is_next_column = chunk.page != last.page or chunk.lines[0].base < end.base
    is_flush = last.box.right - end.right < end.size and len(last.lines) > 1
    return is_next_column and is_flush and not chunk.is_indented


def _continues_note(item: Block | _Paragraph | None, chunk: Chunk) -> bool:
    if not isinstance(item, _Paragraph) or item.is_main or is_caption(chunk.text):
        return False
    last = item.chunks[-1]
    is_label = is_caption(last.text) and len(last.text) < 12
    return chunk.box is last.box or (chunk.is_prose and (is_label or _continues(last, chunk)))


def _block(paragraph: _Paragraph, joiner: LineJoiner) -> Block:
    text = joiner.join([line.text for chunk in paragraph.chunks for line in chunk.lines])
    return Block(text, "text" if paragraph.is_main else "caption", page=paragraph.chunks[0].page)
