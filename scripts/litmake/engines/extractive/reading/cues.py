"""The words that say which way a result points, and which outcome each speaks of."""

import re
from typing import Literal, NamedTuple

from litmake.engines.extractive.reading.measures import Measure
from litmake.engines.extractive.reading.wording import blank, has, pattern, words

Scale = Literal["amount", "merit", "speed", "unsigned"]

# For each word list: its sign, its scale, and whether it compares by itself.
_LISTS: dict[str, tuple[int, Scale, bool]] = {
    "sooner": (-1, "speed", True), "later": (1, "speed", True),
    "better": (1, "merit", True), "worse": (-1, "merit", True),
    "beats": (1, "merit", True), "trails": (-1, "merit", True),
    "more": (1, "amount", True), "less": (-1, "amount", True),
    "rose": (1, "amount", False), "fell": (-1, "amount", False),
    "improved": (1, "merit", False), "worsened": (-1, "merit", False),
    "changed": (1, "unsigned", False), "alike": (0, "amount", True), "differs": (1, "unsigned", True),
}  # fmt: skip
_ANY = r"(?<![\w-])(?:" + "|".join(f"(?P<{name}><{name}>)" for name in _LISTS) + r")(?!\w)"
_BE = r"\b(?:was|were|is|are|be|been|being|remained|became)\b"
_AFTER_BE = rf"{_BE}(?:\s+(?:\w+ly|not|no|also|all|both|much|still|even|the|found|to|be|about|significant|times|[\d.%-]+(?:fold)?|\w+(?= +times)|\w+-fold))*\s+$"
_ENDS_PHRASE = r"\s*(?:$|[,;.]|(?:\w+ly\s*)?(?:$|[,;.]|(?:in|at|by|from|to|with|after|during|for|on|among|between|over|and|throughout|when|as|<against>)\b))"
_NOUN = re.compile(r"(?:tions?|ments?|loss|relief|ences?|effects?|impact|sion)$")
_NEGATED = r"\b<negation>(?:\s+(?!and\b|but\b)[\w-]+){0,4}\s+$"
_SEPARATOR = re.compile(r",|\band\b|\bwith\b|\bas well as\b")


class Cue(NamedTuple):
    start: int
    end: int
    word: str
    """The list that it comes from."""
    sign: int
    """0 for no difference."""
    scale: Scale
    compares: bool
    """ "Lower" compares; "fell" may be a change over time."""
    follows: bool
    """Its outcome stands before it, as in "pain was lower"."""


def cues_in(text: str) -> list[Cue]:
    """`text` has its brackets blanked."""
    text = blank(text, [match.span() for match in words("no_direction").finditer(text)], "_")
    cues: list[Cue] = []
    for match in pattern(_ANY).finditer(text):
        cue = _cue(text, match)
        if cues and (both := _as_one(cues[-1], cue, text[cues[-1].end : cue.start])):
            cues[-1] = both
        else:
            cues.append(cue)
    return cues


def _cue(text: str, match: re.Match[str]) -> Cue:
    word = str(match.lastgroup)
    sign, scale, compares = _LISTS[word]
    before = re.sub(r"\s+", " ", text[: match.start()])[-70:]
    if match[0].lower() == "lower" and re.search(r"\b(?:to|not|can) (?:\w+ly )?$", before):
        compares = False
    if (
        word in ("beats", "trails")
        and text.startswith(" by", match.end())
        and match[0].endswith("ed")
    ):
        sign = -sign
    if pattern(_NEGATED).search(before) or re.match(r"(?i)neither\b", text) and not compares:
        sign = 0
    is_noun = _NOUN.search(match[0]) or (
        not compares
        and not match[0].endswith("ed")
        and re.match(r"\s+(?:in|of)\b", text[match.end() :])
    )
    stands_alone = pattern(_ENDS_PHRASE).match(text, match.end())
    follows = not is_noun and bool(pattern(_AFTER_BE).search(before) or stands_alone)
    return Cue(match.start(), match.end(), word, sign, scale, compares, follows)


def _as_one(first: Cue, second: Cue, between: str) -> Cue | None:
    """ "A greater reduction" and "fell more" are each one cue."""
    sizes = ("more", "less", "alike")
    gap = between.split()
    if _SEPARATOR.search(between) or len(gap) > 3:
        return None
    if first.word in (*sizes, "better") and not second.compares and not (first.follows and gap):
        return sized(second, first)._replace(start=first.start, end=second.end, follows=False)
    if (
        not first.compares
        and second.word in sizes
        and (first.follows or not gap)
        and not set(gap) - {"significantly", "to", "a", "much", "even"}
    ):
        return sized(first, second)._replace(start=first.start, end=second.end, follows=True)
    if first.word == "differs" and not second.compares and first.sign == 0:
        return first._replace(end=second.end)
    return None


def sized(change: Cue, size: Cue) -> Cue:
    """The cue for a change that is said to be larger, smaller or alike."""
    scale = "unsigned" if size.scale == "unsigned" else change.scale
    return size._replace(sign=change.sign * size.sign, scale=scale, compares=True)


def cue_for(measure: Measure, cues: list[Cue], text: str, start: int, end: int) -> Cue | None:
    """The cue between `start` and `end` that speaks of this measure, if that is clear."""
    inside = [cue for cue in cues if start <= cue.start < end]
    earlier = [cue for cue in inside if cue.end <= measure.start]
    later = [cue for cue in inside if cue.start >= measure.end]
    last = earlier[-1] if earlier else None
    change = None
    if later and not later[0].compares and not text[measure.end : later[0].start].strip():
        if not re.search(r"(?:ed|fell|rose|es)$", text[later[0].start : later[0].end]):
            change = later.pop(0)
    coming = later[0] if later and later[0].follows else None
    lead = text[last.end : measure.start] if last else ""
    leads = last is not None and not last.follows and not pattern(_BE).search(lead)
    if (
        last
        and last.sign
        and re.search(r"\b(?:which|that|who|when)\b|\w{3}ing \w+ \w+ (?:against|into|to)\b", lead)
    ):
        leads = False
    if last and last.word == "differs" and re.search(r"\b(?:in|for|regarding|of|to)\b", lead):
        leads = True
    if (
        last
        and last.word == "alike"
        and re.search(r"\b(?:for|regarding|terms of|respect to|regard to)\b", lead)
    ):
        leads = True
    denied = [cue for cue in earlier if cue.scale == "unsigned" and not cue.sign]
    if denied and last and not last.compares and not last.follows and not coming:
        if not pattern(_BE).search(text, denied[-1].end + 20, last.start):
            return denied[-1]
    if last and leads and coming:
        if not last.compares and coming.compares and _is_subject(last, text):
            return sized(last, coming)
        if _SEPARATOR.search(lead):
            leads = bool(_SEPARATOR.search(text[measure.end : coming.start]))
            if leads and not re.search(r",\s+and\b", text[measure.end : coming.start]):
                return None
    cue = last if leads else coming
    if leads and last and last.scale == "unsigned" and last.sign and not last.compares:
        return None
    if cue is None and later and not earlier and later[0].word == "differs":
        cue = later[0]
    if cue is None and later and not earlier and _is_reported(text[measure.end : later[0].start]):
        cue = later[0]
    if (
        cue is None
        and last
        and (
            last.scale == "merit"
            and last.compares
            or re.fullmatch(r"\s+on (?:the )?(?:\w+ )?", lead)
        )
    ):
        cue = last
    if change:
        return (
            sized(change, cue)
            if cue and (cue.compares or not cue.sign)
            else None
            if cue
            else change
        )
    return cue


def _is_subject(cue: Cue, text: str) -> bool:
    """Whether it is a noun that a later "was greater" can speak of."""
    return not re.search(r"(?:ed|ing)$", text[cue.start : cue.end]) and not has(
        "given", text[: cue.start]
    )


def _is_reported(between: str) -> bool:
    """As in "pain showed a significant decrease"."""
    return bool(
        re.search(r"\b(?:showed|had|demonstrated|revealed) (?:an? |no )?(?:\w+ ){0,2}$", between)
    )
