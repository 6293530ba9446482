"""The words that say which way a result points."""

import re
from typing import Literal, NamedTuple

from litmake.engines.extractive.reading.wording import blank, pattern, words

Scale = Literal["amount", "merit", "speed", "unsigned"]

# For each word list: its sign, its scale, and whether it compares by itself.
_LISTS: dict[str, tuple[int, Scale, bool]] = {
    "sooner": (-1, "speed", True), "later": (1, "speed", True),
    "better": (1, "merit", True), "worse": (-1, "merit", True),
    "beats": (1, "merit", True), "trails": (-1, "merit", True),
    "more": (1, "amount", True), "less": (-1, "amount", True),
    "rose": (1, "amount", False), "fell": (-1, "amount", False),
    "improved": (1, "merit", False), "worsened": (-1, "merit", False),
    "changed": (1, "unsigned", False), "differs": (1, "unsigned", True),
    "alike": (0, "amount", True),
}  # fmt: skip
_ANY = r"(?<![\w-])(?:" + "|".join(f"(?P<{name}><{name}>)" for name in _LISTS) + r")(?!\w)"
_AFTER_BE = r"\b<be>(?:\s+(?:<degree>|[\d.%-]+(?:fold)?|\w+(?= +times)))*\s+$"
_ENDS_PHRASE = r"\s*(?:\w+ly\s*)?(?:$|[,;.]|(?:<after_verb>|<against>)\b)"
_ATTRIBUTE = re.compile(r" (?:x+\b|likely to\b)")
_THERE = re.compile(r"\b[Tt]here (?:was|were) (?:\w+ly )?$")
_BY_HOW_MUCH = re.compile(
    r"\s*(?:\w+ly |much |even )?(?:more|less|similarly|equally)\b"
    r"|\s*to an? (?:\w+ly |much )?\w+ (?:extent|degree)\b"
)
_NOUN = re.compile(r"(?:tions?|ments?|loss|relief|ences?|effects?|impact|sion)$")
_NEGATED = r"\b<negation>(?:\s+(?!and\b|but\b)[\w-]+){0,4}\s+$"
SEPARATOR = re.compile(r",|\band\b|\bwith\b|\bas well as\b")


class Cue(NamedTuple):
    start: int
    end: int
    word: str
    """The list that it comes from."""
    sign: int
    """0 for no difference."""
    scale: Scale
    compares: bool
    """True for "lower", and false for "fell", which may be a change over time."""
    follows: bool
    """Its outcome stands before it, as in "pain was lower"."""


def cues_in(text: str) -> list[Cue]:
    """`text` has its brackets blanked, and a run of "x" for each outcome and arm."""
    text = blank(text, [match.span() for match in words("no_direction").finditer(text)], "_")
    cues: list[Cue] = []
    for match in pattern(_ANY).finditer(text):
        cue = _cue(text, match)
        if cues and (both := _as_one(cues[-1], cue, text)):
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
    if pattern(_NEGATED).search(before) or (text.startswith("Neither ") and not compares):
        sign = 0
    is_noun = _NOUN.search(match[0]) or (
        not compares
        and not match[0].endswith("ed")
        and re.match(r"\s+(?:in|of)\b", text[match.end() :])
    )
    stands_alone = pattern(_ENDS_PHRASE).match(text, match.end())
    is_attribute = _ATTRIBUTE.match(text, match.end()) or _THERE.search(before)
    follows = not (is_noun or is_attribute) and bool(
        pattern(_AFTER_BE).search(before) or stands_alone
    )
    return Cue(match.start(), match.end(), word, sign, scale, compares, follows)


def _as_one(first: Cue, second: Cue, text: str) -> Cue | None:
    """Joins the two cues of "a greater reduction", "fell more" or "prevented the rise"."""
    sizes, moves = ("more", "less", "alike"), ("rose", "fell")
    between = text[first.end : second.start]
    gap = between.split()
    extent = _BY_HOW_MUCH.match(text, first.end)
    if not first.compares and second.word in sizes and extent and second.start < extent.end():
        follows = not _ATTRIBUTE.match(text, second.end)
        return sized(first, second)._replace(start=first.start, follows=follows)
    if SEPARATOR.search(between) or "or" in gap or len(gap) > 3:
        return None
    if first.word in (*sizes, "better") and not second.compares and not (first.follows and gap):
        return sized(second, first)._replace(end=second.end, follows=False)
    if first.word == "differs" and not second.compares and first.sign == 0:
        return first._replace(end=second.end)
    if first.word in moves and second.word in moves and not first.follows:
        return sized(second, first)._replace(end=second.end, compares=False)
    return None


def sized(change: Cue, size: Cue) -> Cue:
    """The cue for a change that is said to be larger, smaller or alike."""
    scale = "unsigned" if size.scale == "unsigned" else change.scale
    return size._replace(sign=change.sign * size.sign, scale=scale, compares=True)
