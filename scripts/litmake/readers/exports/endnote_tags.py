"""EndNote's tagged text (.enw), in which a record starts with %0."""

import re

from litmake.readers.content import Content
from litmake.readers.exports.draft import Draft, collect
from litmake.readers.exports.fields import Fields, opens_export
from litmake.readers.exports.ris import draft_of
from litmake.readers.exports.tagged import Layout, read_tagged
from litmake.records.library import Reading

_LAYOUT = Layout(re.compile(r"%(\S)(?:\s|$)"), openers=("0", "T"), titles=("T",), heads=("A",))
_START = re.compile(r"^%[0AT][ \t]+\S.*\n+%[A-Z0-9][ \t]", re.MULTILINE)
_RIS_TAGS = {
    "0": "TY", "T": "TI", "A": "AU", "E": "ED", "D": "PY", "8": "DA", "J": "JF", "B": "T2",
    "V": "VL", "N": "IS", "P": "SP", "I": "PB", "X": "AB", "K": "KW", "G": "LA", "R": "DO",
    "@": "SN", "U": "UR", ">": "L1", "9": "M3", "M": "AN", "F": "ID", "Z": "N1", "~": "DB",
    "W": "DP", "2": "C2", "5": "C5",
}  # fmt: skip


def recognises(content: Content) -> bool:
    start = _START.search(content.head)
    return start is not None and opens_export(content.head, start.start())


def read(content: Content) -> Reading:
    return collect(read_tagged(content.text, _LAYOUT, _draft))


def _draft(fields: Fields) -> Draft:
    return draft_of(Fields(fields.line, [(_RIS_TAGS.get(t, ""), v) for t, v in fields.pairs]))
