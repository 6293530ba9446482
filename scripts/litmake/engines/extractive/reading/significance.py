"""Whether a result is said to be statistically significant."""

import re

from litmake.engines.extractive.reading.wording import has

LEVEL = 0.05
P_VALUE = re.compile(
    r"\b[Pp]s?(?:[ -]?values?)?(?: (?:of|was|is))?:? ?([<>=≤≥]{0,2}) ?"
    r"(0?\.\d+|1(?:\.0+)?(?![\d.])|\d\.\d+(?= ?×))"
    r"( ?× ?10)?"
)
_RATIO = re.compile(
    r"\b(?:a?[ROH]R|ratio|relative risk)\b[^()]{0,30}?\(?95 ?% ?(?:CI|confidence interval)"
    r"[:,= \[]{1,4}(\d*\.\d+)(?: ?[–,-] ?| to )(\d*\.\d+)"
)
_DIFFERENCE = re.compile(
    r"\b(?:differences?|MD|ETD)\b[^;]{0,60}?[;,(\[] ?95 ?% ?(?:CI|confidence interval)"
    r"[:,= \[]{1,4}([-+]?\d*\.?\d+)%?(?: ?[–,] ?| to )([-+]?\d*\.?\d+)"
)


def is_below_level(sign: str, number: str) -> bool | None:
    """None where the value settles nothing, as with "p < 0.1" or "p = 0.05"."""
    value = float(number)
    if sign.startswith((">", "≥")):
        return False if value >= LEVEL else None
    if sign.startswith(("<", "≤")):
        return True if value <= LEVEL else None
    return None if value == LEVEL else value < LEVEL


def p_values(text: str) -> list[bool | None]:
    """Whether each test is significant. Without p-values, the interval of an estimate is."""
    found = [bool(m[3]) or is_below_level(m[1], m[2]) for m in P_VALUE.finditer(text)]
    for interval, nothing in ((_RATIO, 1), (_DIFFERENCE, 0)):
        found = found or [
            not float(m[1]) <= nothing <= float(m[2]) for m in interval.finditer(text)
        ]
    return found


def is_significant(text: str) -> bool | None:
    """None if the text does not say, or says both."""
    values = set(p_values(text))
    if has("not_significant", text):
        return None if True in values else False
    if True in values:
        return True
    if has("significant", text):
        return None if values == {False} else True
    return False if values == {False} else None
