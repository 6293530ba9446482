"""Whether two clauses about the same things go the same way."""

from typing import Literal

from litmake.factcheck.assertions import CHANGES, WAYS, Assertion

Stance = Literal["agrees", "opposes", "unclear"]


def stance_of(ours: Assertion, theirs: Assertion, swapped: bool | None) -> tuple[Stance, str]:
    """`swapped`: whether `ours` speaks from the other arm's side, or None if that is unknown."""
    if ours.denied or theirs.denied:
        return _stance_on_denial(ours, theirs)
    if theirs.insignificant and ours.gives_result and not ours.insignificant:
        stance: Stance = "opposes" if ours.has("significant") else "unclear"
        return stance, "in the source this is not significant"
    if not ours.ways:
        # A title's "effect of" is no finding, so a difference with no direction needs a test.
        differs = theirs.tested and (theirs.has("differs") or not theirs.ways)
        alike = differs if ours.gives_result else not theirs.ways
        return ("agrees", "") if alike and swapped is False else ("unclear", "")
    if swapped is None:
        return "unclear", "it is not clear which arm the source says this of"
    same = _same_way(ours.ways, theirs.ways, swapped)
    if same is None or _sizes_a_change(ours) != _sizes_a_change(theirs):
        return "unclear", "the source words the direction in a way that cannot be compared"
    if same:
        return "agrees", ""
    if swapped:
        return "opposes" if ours.comparator else "unclear", "the source says this of the other arm"
    return "opposes", f'the source says "{_way_words(theirs)}" where this says "{_way_words(ours)}"'


def _stance_on_denial(ours: Assertion, theirs: Assertion) -> tuple[Stance, str]:
    if ours.denied and theirs.denied:
        signs = [{WAYS[way] for way in side.ways} for side in (ours, theirs)]
        compared = [side.has("differs", "significant", *WAYS) for side in (ours, theirs)]
        alike = compared[0] == compared[1] and (signs[0] == signs[1] or not all(signs))
        return ("agrees" if alike else "unclear"), ""
    denial, other = (ours, theirs) if ours.denied else (theirs, ours)
    if other.insignificant:
        return ("agrees" if ours.denied and ours.has("significant", "differs") else "unclear"), ""
    if denial.has("significant") and denial.ways and not other.has("significant"):
        return "unclear", "only one of the two calls the difference significant"
    if not other.gives_result or not denial.has("differs", "significant", *WAYS):
        return "unclear", "only one of the two has a negation"
    if denial.ways and not _same_way(denial.ways, other.ways, swapped=False):
        return "unclear", "only one of the two has a negation"
    if ours.denied:
        return "opposes", "the source reports a difference, and this denies it"
    return "opposes", "the source denies the difference that this reports"


def _sizes_a_change(assertion: Assertion) -> bool:
    """As in "the change was greater", which may be a rise or a fall."""
    named = any(t.text.lower().startswith("change") and not t.aside for t in assertion.tokens)
    return named and CHANGES.isdisjoint(assertion.ways)


def _same_way(ours: list[str], theirs: list[str], swapped: bool) -> bool | None:
    """ "A greater fall" is "lower", but "a smaller fall" is no "rise"."""
    if not theirs or max(len(ours), len(theirs)) > 2:
        return True if ours == theirs and not swapped else None
    (our_degree, our_way), (their_degree, their_way) = _degree(ours), _degree(theirs)
    if our_way is None or their_way is None or our_way[0] != their_way[0]:
        return None
    turn = -1 if swapped else 1
    if our_degree and their_degree:
        if our_way != their_way:
            return False if our_degree == their_degree * turn else None
        return our_degree == their_degree * turn
    if -1 in (our_degree, their_degree):
        return None
    return our_way[1] == their_way[1] * turn


def _degree(ways: list[str]) -> tuple[int, tuple[str, int] | None]:
    """For "a greater fall": 1 and the fall. For one word alone: 0 and that word."""
    if len(ways) == 1:
        return 0, WAYS[ways[0]]
    degree, change = sorted(ways, key=CHANGES.__contains__)
    return WAYS[degree][1], WAYS[change] if change in CHANGES else None


def _way_words(assertion: Assertion) -> str:
    return " ".join(t.text for t in assertion.tokens if t.kind in WAYS and not t.aside)
