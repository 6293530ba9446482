"""Reading a table row that has a column for each of two arms and one for a p-value."""

import re
from collections.abc import Iterator

from litmake.engines.extractive.reading.design import Design
from litmake.engines.extractive.reading.figures import NUMBER
from litmake.engines.extractive.reading.measures import MeasureFinder
from litmake.engines.extractive.reading.results import Result
from litmake.engines.extractive.reading.significance import is_below_level
from litmake.engines.extractive.reading.wording import has, plain, words
from litmake.records.papers import Passage

_P_HEADER = re.compile(r"(?i)\bp\b|significance")
_P_CELL = re.compile(r"(?:[Pp] ?)?([<>=≤≥]?) ?(0?\.\d+|1(?:\.0+)?)(?![\d.])")


def row_results(row: Passage, finder: MeasureFinder, design: Design) -> Iterator[Result]:
    if not row.cells or len(row.cells) != len(row.headers):
        return
    cells, headers = [plain(c) for c in row.cells], [plain(h) for h in row.headers]
    label = f"{plain(row.group)}, {cells[0]}"
    measures = finder.find(cells[0])
    if len(measures) != 1 or has("start_heading", f"{row.table} {label}") or has("at_start", label):
        return
    if words("rose", "fell", "improved").search(label):
        return
    columns = [
        (i, m[0].treatment)
        for i, h in enumerate(headers)
        if i and len(m := design.mentions(h)) == 1
    ]
    tests = [cell for cell, header in zip(cells, headers, strict=True) if _P_HEADER.search(header)]
    if len(columns) != 2 or len(tests) != 1 or not (test := _P_CELL.match(tests[0])):
        return
    (left, one), (right, other) = columns
    first, second = _value(cells[left]), _value(cells[right])
    significant, found = is_below_level(test[1], test[2]), design.contrast(one, other)
    if first is None or second is None or significant is None or found is None:
        return
    if significant and first == second:
        return
    sign = (1 if first > second else -1) * found[1] if significant else 0
    yield Result(measures[0].outcome.name, found[0], sign, arms=(one, other))


def _value(cell: str) -> float | None:
    """A cell's share if it has one, since arms differ in size; else its first number."""
    numbers = list(NUMBER.finditer(cell.replace("–", "-")))
    shares = [number for number in numbers if cell[number.end() :].lstrip().startswith("%")]
    return float((shares or numbers)[0][0]) if numbers else None
