"""Running heads, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from litmake.readers.documents.captions import is_caption
from litmake.readers.documents.pdf.layout import Line, Page, commonest_style
from litmake.text.normalise import squash

_PAGE_NUMBER = re.compile(r"(?i)[-–| ]*(?:page )?[a-z]?\d{1,5}(?: ?(?:of|/) ?\d{1,4})?[-–| ]*")
_MARGIN = 0.16


def split_margins(pages: Sequence[Page]) -> tuple[list[Page], list[str]]:
    """The pages without what recurs at their edges, and the text of that, in page order."""
    places: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for page in pages:
        for line in _at_edge(page):
            for step in (-1, 0, 1):
                places[_wording(line), round(line.base / 4) + step].add(page.number)
    needed = 2 if len(pages) < 8 else 3
    kept, running = [], []
    for page in pages:
        recurring = [
            line
            for line in _at_edge(page)
            if len(places[_wording(line), round(line.base / 4)]) >= needed and _wording(line)
        ]
        ends = (page.lines[0].base, page.lines[-1].base)
        numbers = [
            line
            for line in _at_edge(page)
            if _PAGE_NUMBER.fullmatch(line.text) and min(abs(line.base - e) for e in ends) < 3
        ]
        rows = [line.base for line in _outermost(page, recurring + numbers)]
        outside = [line for line in page.lines if any(abs(line.base - row) < 2 for row in rows)]
        body = commonest_style(page.lines)
        notices = (line for line in recurring if len(line.text) > 25 and line.style != body)
        outside += [line for line in notices if line not in outside]
        running += [line.text for line in outside]
        kept.append(replace(page, lines=[line for line in page.lines if line not in outside]))
    return kept, running


def _at_edge(page: Page) -> list[Line]:
    return [
        line
        for line in page.lines
        if not _MARGIN < line.base / page.height < 1 - _MARGIN and not is_caption(line.text)
    ]


def _outermost(page: Page, candidates: list[Line]) -> list[Line]:
    """Those with no other text further out. A continued table repeats its headers, too."""
    rows = {round(line.base) + step for line in candidates for step in (-2, -1, 0, 1, 2)}
    inner = [line.base for line in page.lines if round(line.base) not in rows]
    top, bottom = min(inner, default=0), max(inner, default=0)
    return [line for line in candidates if not top <= line.base <= bottom]


def _wording(line: Line) -> str:
    return re.sub(r"\d", "", squash(line.text))
