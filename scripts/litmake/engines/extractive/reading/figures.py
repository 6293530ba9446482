"""Results given as two numbers, where it is certain which arm has which."""

import re

from litmake.engines.extractive.reading.significance import P_VALUE
from litmake.engines.extractive.reading.wording import blank, without_brackets

_NUMBER = re.compile(r"(?<![\w.,/-])[-+]?\d+(?:\.\d+)?(?![\w-]|[.,]\d)")
_SPREAD = re.compile(r"(?:±|\+/-) ?[\d.]+")
_LIMIT = re.compile(r"[<>≤≥] ?[\d.]+|95 ?% ?(?:CI|conf)[^)\]]*")
_PERCENT = re.compile(r" ?%")
_WHEN = re.compile(
    r"(?i)\b(?:(?:at|after|during|within|over|first) (?:the )?[\d.]+[ -]?(?:h|hours?|min\w*|days?|weeks?|months?|years?)"
    r"|(?:day|week|month|year|table|figure|fig\.?) \d+)\b"
)


def first_number(text: str) -> float | None:
    match = _NUMBER.search(text.replace("–", "-"))
    return float(match[0]) if match else None


def order_of_values(clause: str, arms: list[tuple[int, int]], skip: list[tuple[int, int]]) -> int:
    """1 if the first of two arms has the larger value, -1 if the second has, 0 if unsure."""
    text = blank(clause, [*skip, *arms])
    for noise in (P_VALUE, _SPREAD, _WHEN, _LIMIT):
        text = blank(text, [match.span() for match in noise.finditer(text)])
    # Arms differ in size, so shares settle the order where counts do not.
    values = [match for match in _NUMBER.finditer(text) if _PERCENT.match(text, match.end())]
    if len(values) != 2:
        bare = without_brackets(text)
        values = [] if re.search(r"\d (?:out )?of \d", bare) else list(_NUMBER.finditer(bare))
    if len(values) != 2 or re.search(r"\bfrom +\d", text):
        return 0
    places = [(value.start(), "v") for value in values] + [(start, "a") for start, _ in arms]
    layout = "".join(kind for _, kind in sorted(places))
    if layout not in ("vava", "avav", "vvaa") and not (
        layout == "aavv" and "respectively" in clause
    ):
        return 0
    if layout == "vvaa" and not re.search(r"\band\b", clause[arms[0][1] : arms[1][0]]):
        return 0
    first, second = (float(value[0]) for value in values)
    return (first > second) - (first < second)
