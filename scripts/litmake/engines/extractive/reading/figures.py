"""Results given as two numbers and a test, where it is certain which arm has which number."""

import re

from litmake.engines.extractive.reading.clauses import Parse, Spot
from litmake.engines.extractive.reading.cues import Cue
from litmake.engines.extractive.reading.results import Verdict
from litmake.engines.extractive.reading.significance import P_VALUE, p_values
from litmake.engines.extractive.reading.wording import Span, blank, has, pattern, without_brackets

NUMBER = re.compile(r"(?<![\w.,/-])[-+]?\d+(?:\.\d+)?(?![\w-]|[.,]\d)")
_NO_VALUE = (
    r"(?i)(?:±|\+/-) ?[\d.]+|[<>≤≥] ?[\d.]+|95 ?% ?(?:CI|conf)[^)\]]*"
    r"|\b(?:at|after|during|within|over|first) (?:the )?[\d.]+[ -]?<period>\b"
    r"|\b(?:<period>|table|figure|fig\.?) \d+\b"
)
_PERCENT = re.compile(r" ?%")
_ARMS_AFTER_TEST = re.compile(r"\)? (?:in|for|with) [^,;()]*")
_OTHER_TEST = r"[^)\]]{0,12}(?:both|all|each|<over_time>)"
_SIGNED = re.compile(r"[ (][-+]\d")
_TWO_VALUES = re.compile(r"\d[^a-z]{0,30}\S* (?:vs\.?|versus) -?\d")


def from_figures(parse: Parse, spot: Spot) -> Verdict | None:
    """Reads a clause up to its first p-value."""
    start, stop = spot.clause
    test = P_VALUE.search(parse.text, start, stop)
    tests = set(p_values(parse.text[start:stop]))
    if test is None or test.start() < spot.measure.end or tests not in ({True}, {False}):
        return None
    if has("method", parse.bare[start:stop]):
        return None
    later = _ARMS_AFTER_TEST.match(parse.text, test.end(), stop)
    end = later.end() if later else test.end()
    text, arms = parse.text[:end], parse.arms_within((start, end))
    way = _way(parse.cues_within((start, end)), spot.cue, text[start:])
    if len(arms) != 2 or not way or pattern(_OTHER_TEST).match(parse.text, test.end()):
        return None
    names = [(0, start), *((m.start, m.end) for m in parse.measures if m.end <= end)]
    order = _order(blank(text, names), [(arm.start, arm.end) for arm in arms])
    pair = [(arms[0].treatment, arms[1].treatment)]
    if tests == {False}:
        return Verdict(pair, 0) if order or _TWO_VALUES.search(text, start) else None
    return Verdict(pair, order * way) if order else None


def _way(cues: list[Cue], own: Cue | None, text: str) -> int:
    """1 if the numbers are levels or rises, -1 if they are falls, 0 if that is not clear."""
    for cue in cues:
        is_size = cue.word != "differs" and (cue.compares or not _SIGNED.search(text))
        if cue.scale == "unsigned" and (cue.sign == 0 or is_size):
            return 0
    signed = [cue for cue in cues if cue.scale != "unsigned"]
    if not signed:
        return 1
    is_plain = len(signed) == 1 and not signed[0].compares and signed[0].scale == "amount"
    return signed[0].sign if own and is_plain and not re.search(r"[ (]-\d|\bto \d", text) else 0


def _order(clause: str, arms: list[Span]) -> int:
    """1 if the first of two arms has the larger value, -1 if the second has, 0 if unsure."""
    text = blank(clause, arms)
    for noise in (P_VALUE, pattern(_NO_VALUE)):
        text = blank(text, [match.span() for match in noise.finditer(text)])
    # Arms differ in size, so shares settle the order where counts do not.
    values = [match for match in NUMBER.finditer(text) if _PERCENT.match(text, match.end())]
    if len(values) != 2:
        bare = without_brackets(text)
        values = [] if re.search(r"\d (?:out )?of \d", bare) else list(NUMBER.finditer(bare))
    if len(values) != 2 or re.search(r"\bfrom +\d", text):
        return 0
    places = [(value.start(), "v") for value in values] + [(start, "a") for start, _ in arms]
    layout = "".join(kind for _, kind in sorted(places))
    is_certain = {
        "vava": True,
        "avav": True,
        "vvaa": "and" in clause[arms[0][1] : arms[1][0]].split(),
        "aavv": "respectively" in clause,
    }
    first, second = (float(value[0]) for value in values)
    return (first > second) - (first < second) if is_certain.get(layout) else 0
