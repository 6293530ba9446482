"""Results that say that the arms did not differ."""

import re
from itertools import combinations, product

from litmake.engines.extractive.reading.clauses import Parse, Spot
from litmake.engines.extractive.reading.cues import Cue
from litmake.engines.extractive.reading.direction import implies_comparison
from litmake.engines.extractive.reading.results import Verdict
from litmake.engines.extractive.reading.significance import is_significant, p_values
from litmake.engines.extractive.reading.wording import has, pattern

_DENIAL = (
    r"\W*<turn>,? (?:there (?:was|were) |the differences? (?:was|were) )?(?:<negation> )?(?:any )?"
    r"(?:(?:<significant>|<differs>) )*(?:(?:was|were) \w+ )?<all_arms>(?: in this regard)?\W*"
)
_EXCEPTION = re.compile(r"except (?:for )?(?:at|in|on|during|between|when)\b")
_BUT_IT = re.compile(r"but (?:it|they|was|were)\b")
_PARTLY = re.compile(r"\bonly (?:at|in|on)\b")
_WITHIN_ARMS = (
    r"\b(?:<against> (?:the )?baseline|between (?:the )?(?:\w+ )?time|in (?:each|either|any) <arm>)"
)
_BETWEEN = re.compile(r"\s*\b(?:between|among|across)\b")


def sameness(parse: Parse, spot: Spot, cue: Cue) -> Verdict | None:
    if _is_qualified(parse, spot, cue):
        return None
    said, layout = parse.bare[slice(*spot.clause)], parse.layout
    sides = layout.sides(cue, spot.own, spot.clause, parse.design.arms)
    is_set_against = any(spot.own[0] <= phrase.start < spot.own[1] for phrase in layout.against)
    listed = [a for a in layout.free if a[1:] and spot.clause[0] <= a[0].start < spot.clause[1]]
    if listed and not is_set_against and (cue.compares or _BETWEEN.match(parse.bare, cue.end)):
        return Verdict(list(combinations([arm.treatment for arm in listed[0]], 2)), 0)
    in_each = cue.compares and not has("all_arms", said) and not has("over_time", said)
    if parse.means_arms("each_arm" if in_each else "all_arms", spot.clause):
        return Verdict(parse.design.pairs(), 0)
    if sides and (
        sides.named or (not cue.compares and implies_comparison(parse, spot, cue, sides))
    ):
        return Verdict(list(product(sides.first, sides.second)), 0, sides.named)
    is_bare = not (parse.arms or has("over_time", said) or _BETWEEN.search(said))
    return (
        Verdict(parse.design.pairs(), 0, firm=False) if cue.word == "differs" and is_bare else None
    )


def denied_afterwards(parse: Parse, spot: Spot) -> Verdict | None:
    """As in "pain fell in both groups, but there was no difference between the groups"."""
    following = parse.clause_at(spot.clause[1])
    rest = parse.bare[slice(*following)].strip()
    is_denied = has("negation", rest) and pattern(_DENIAL).fullmatch(rest)
    is_of_arms = parse.means_arms("all_arms", following)
    return Verdict(parse.design.pairs(), 0) if is_denied and is_of_arms else None


def _is_qualified(parse: Parse, spot: Spot, cue: Cue) -> bool:
    """It holds only at some times, or within an arm, or a test beside it says otherwise."""
    said = parse.bare[slice(*spot.clause)]
    following = parse.text[slice(*parse.clause_at(spot.clause[1]))]
    return bool(
        (cue.word != "alike" and set(p_values(parse.text[slice(*spot.own)])) == {True})
        or _EXCEPTION.match(parse.bare, spot.clause[1])
        or (_BUT_IT.match(following) and is_significant(following))
        or _PARTLY.search(said)
        or (not has("all_arms", said) and pattern(_WITHIN_ARMS).search(said))
    )
