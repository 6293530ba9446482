"""Embase's CSV with "fields by row": each row is one field, with its name in the first cell."""

import re
from collections.abc import Iterator

from litmake.readers.content import Content
from litmake.readers.exports.columns import draft_of
from litmake.readers.exports.draft import Draft, collect
from litmake.readers.exports.fields import Fields, opens_export
from litmake.readers.exports.rows import Row, lines_of, rows_after
from litmake.records.library import Problem, Reading
from litmake.text.normalise import squash

_START = re.compile(
    r'^"?TITLE ?"?([,;\t|]).*\n+"? ?(?:ORIGINAL\sTITLE|AUTHOR\sNAMES|SOURCE(?:\sTITLE)?) ?"?\1',
    re.MULTILINE | re.IGNORECASE,
)


def recognises(content: Content) -> bool:
    start = _START.search(content.head)
    return start is not None and opens_export(content.head, start.start())


def read(content: Content) -> Reading:
    return collect(_drafts(content.text))


def _drafts(text: str) -> Iterator[Draft | Problem]:
    start = _START.search(text)
    if not start:
        return
    first = text.count("\n", 0, start.start())
    record = Fields(first + 1)
    for row in rows_after(Row(first, []), lines_of(text), start[1]):
        if isinstance(row, Problem):
            yield row
            continue
        name = squash(row.cells[0])
        if name in ("title", "authornames") and record.first(name):
            yield draft_of(record)
            record = Fields(row.line)
        record.pairs.append((name, "; ".join(filter(None, row.cells[1:]))))
    yield draft_of(record)
