"""Reading a table row that has a column for each of two arms and one for a p-value."""

import re
from collections.abc import Iterator

from litmake.checks.quotes import MAX_QUOTE_CHARACTERS
from litmake.engines.extractive.reading.design import Design
from litmake.engines.extractive.reading.figures import NUMBER
from litmake.engines.extractive.reading.measures import MeasureFinder
from litmake.engines.extractive.reading.results import Result
from litmake.engines.extractive.reading.significance import is_below_level
from litmake.engines.extractive.reading.wording import has, pattern, plain, words
from litmake.records.papers import Passage

_P_HEADER = re.compile(r"(?i)\bp\b|significance")
_SIZE = re.compile(r"\b[nN] ?= ?\d")
_TIME = r"(?i)(?:at |after )?(?:[1-9]\d* ?<period>|<period> [1-9]\d*)"
_P_CELL = re.compile(r"(?:[Pp] ?)?([<>=≤≥]?) ?(0?\.\d+|1(?:\.0+)?)(?![\d.])")


def row_results(row: Passage, finder: MeasureFinder, design: Design) -> Iterator[Result]:
    if not row.cells or len(row.cells) != len(row.headers) or len(row.text) > MAX_QUOTE_CHARACTERS:
        return
    cells, headers = [plain(cell) for cell in row.cells], [plain(text) for text in row.headers]
    outcome = _outcome(cells[0], plain(row.group), row.table, finder)
    if not outcome:
        return
    columns = [
        (cell, design.mentions(header))
        for cell, header in zip(cells[1:], headers[1:], strict=True)
        if design.mentions(header) or _SIZE.search(header)
    ]
    tests = [cell for cell, header in zip(cells, headers, strict=True) if _P_HEADER.search(header)]
    test = _P_CELL.match(tests[0]) if len(tests) == 1 else None
    if test is None or [len(arms) for _, arms in columns] != [1, 1]:
        return
    first, second = (_value(cell) for cell, _ in columns)
    one, other = (arms[0].treatment for _, arms in columns)
    significant, found = is_below_level(test[1], test[2]), design.contrast(one, other)
    if first is None or second is None or significant is None or found is None:
        return
    if first != second or not significant:
        sign = (1 if first > second else -1) * found[1] if significant else 0
        yield Result(outcome, found[0], sign, arms=(one, other))


def _outcome(label: str, group: str, table: str, finder: MeasureFinder) -> str:
    """From the row's label, or from the heading above it if the label is only a time."""
    both = f"{group}, {label}"
    if has("start_heading", f"{table} {both}") or words("at_start", "starting").search(both):
        return ""
    if words("rose", "fell", "improved").search(both):
        return ""
    measures = finder.find(group if pattern(_TIME).fullmatch(label) else label)
    names = {measure.outcome.name for measure in measures}
    return names.pop() if len(names) == 1 else ""


def _value(cell: str) -> float | None:
    """A cell's share if it has one, since arms differ in size; else its first number."""
    numbers = list(NUMBER.finditer(cell.replace("–", "-")))
    shares = [number for number in numbers if cell[number.end() :].lstrip().startswith("%")]
    return float((shares or numbers)[0][0]) if numbers else None
