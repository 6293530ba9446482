"""Results given as two numbers, where it is certain which arm has which."""

import re

from litmake.engines.extractive.reading.names import Mention
from litmake.engines.extractive.reading.significance import P_VALUE
from litmake.engines.extractive.reading.wording import blank, without_brackets

_NUMBER = re.compile(r"(?<![\w.,/-])[-+]?\d+(?:\.\d+)?(?![\w-]|[.,]\d)")
_SPREAD = re.compile(r"(?:±|\+/-) ?[\d.]+")
_WHEN = re.compile(
    r"(?i)\b(?:(?:at|after|during|within|over|first|for) (?:the )?[\d.]+[ -]?(?:h|hours?|min\w*|days?|weeks?|months?|years?)"
    r"|(?:day|week|month|year|table|figure|fig\.?) \d+)\b"
)


def first_number(text: str) -> float | None:
    match = _NUMBER.search(text.replace("–", "-"))
    return float(match[0]) if match else None


def order_of_values(clause: str, arms: list[Mention], skip: list[tuple[int, int]]) -> int:
    """1 if the first of two arms has the larger value, -1 if the second has, 0 if unsure."""
    text = blank(without_brackets(clause), [*skip, *((arm.start, arm.end) for arm in arms)])
    for noise in (P_VALUE, _SPREAD, _WHEN):
        text = blank(text, [match.span() for match in noise.finditer(text)])
    values = list(_NUMBER.finditer(text))
    if len(values) != 2 or re.search(r"\b(?:of|from) +\d", text):
        return 0
    places = [(v.start(), "v") for v in values] + [(arm.start, "a") for arm in arms]
    layout = "".join(kind for _, kind in sorted(places))
    if layout not in ("vava", "avav") and not (
        layout in ("vvaa", "aavv") and "respectively" in clause
    ):
        return 0
    first, second = (float(value[0]) for value in values)
    return (first > second) - (first < second)
