"""Whether a clause in its author's own words says what a clause of the source says."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from litmake.factcheck.assertions import CHANGES, WAYS, Assertion, assertions
from litmake.factcheck.evidence import Evidence, Excerpt
from litmake.factcheck.figures import in_same_order
from litmake.factcheck.words import are_opposites

Stance = Literal["agrees", "opposes", "unclear"]


class Reading(NamedTuple):
    stance: Stance
    reason: str
    excerpt: Excerpt
    left_out: int
    """How many terms of the source's clause the sentence does not have."""
    swapped: bool = False


def readings(ours: Assertion, excerpts: Sequence[Excerpt], evidence: Evidence) -> Iterator[Reading]:
    """One for each clause of the source that is about all that `ours` is about."""
    wanted = ours.terms - evidence.own_names
    said = evidence.widen(wanted)
    for excerpt in excerpts:
        if excerpt.passage.kind == "row" or not wanted:
            continue
        around = evidence.keys_of(excerpt) | evidence.title_keys
        for theirs in assertions(excerpt.text):
            own = evidence.widen(theirs.terms | theirs.comparator)
            left_out = (theirs.subject & theirs.terms) - said
            # A word from beyond the clause may add to it, but not take the place of its own.
            covered = wanted <= own or (wanted <= own | around and wanted & own and not left_out)
            if not covered or (theirs.supposed and not ours.supposed):
                continue
            swapped = _is_swapped(ours, theirs, evidence)
            stance, reason = _stance(ours, theirs, swapped)
            if stance == "agrees" and (doubt := _doubt(ours, theirs, swapped)):
                stance, reason = "unclear", doubt
            yield Reading(stance, reason, excerpt, len(left_out), bool(swapped))


def _is_swapped(ours: Assertion, theirs: Assertion, evidence: Evidence) -> bool | None:
    """Whether the sentence speaks from the other arm's side. None if that cannot be told."""
    subject, comparator = _apart(ours, evidence)
    their_subject, their_comparator = _apart(theirs, evidence)
    ours_crossed, theirs_crossed = comparator & their_subject, subject & their_comparator
    if not (ours_crossed or theirs_crossed):
        return False
    if comparator & their_comparator or not theirs.comparator:
        return None
    if ours.comparator:
        both = (ours_crossed or not comparator) and (theirs_crossed or not their_comparator)
        return True if both else None
    return True if their_comparator <= subject and their_subject - subject else None


def _apart(assertion: Assertion, evidence: Evidence) -> tuple[set[str], set[str]]:
    subject, comparator = evidence.widen(assertion.subject), evidence.widen(assertion.comparator)
    return subject - comparator, comparator - subject


def _stance(ours: Assertion, theirs: Assertion, swapped: bool | None) -> tuple[Stance, str]:
    if ours.denied or theirs.denied:
        return _stance_on_denial(ours, theirs)
    if theirs.insignificant and ours.gives_result and not ours.insignificant:
        stance: Stance = "opposes" if ours.has("significant") else "unclear"
        return stance, "in the source this is not significant"
    if not ours.ways:
        alike = theirs.gives_result if ours.gives_result else not theirs.ways
        return ("agrees", "") if alike and swapped is False else ("unclear", "")
    if swapped is None:
        return "unclear", "it is not clear which arm the source says this of"
    same = _same_way(ours.ways, theirs.ways, swapped)
    if same is None:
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


def _doubt(ours: Assertion, theirs: Assertion, swapped: bool | None) -> str:
    """Why a clause that agrees may still not bear the sentence out."""
    mine, other = ({token.key for token in side.tokens} for side in (ours, theirs))
    if any(are_opposites(a, b) for a in mine - other for b in other - mine):
        return "the source has a word of opposite meaning"
    if ours.comparator and ours.ways and not (theirs.comparator or theirs.denied):
        return "the source does not say what this was compared with"
    tested = theirs.has("significant") or any(token.unit == "p" for token in theirs.tokens)
    if ours.has("significant") and not (ours.denied or tested):
        return "the source does not call this significant"
    if bool(swapped) in in_same_order(ours.tokens, theirs.tokens):
        return "the source may give these numbers to the other arm"
    return ""


def _way_words(assertion: Assertion) -> str:
    return " ".join(t.text for t in assertion.tokens if t.kind in WAYS and not t.aside)
