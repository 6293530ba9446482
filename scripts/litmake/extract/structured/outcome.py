"""Which of a sentence's figures are about a finding's outcome."""

import re
from itertools import pairwise

from litmake.extract.structured.values import Value
from litmake.text.terms import Hit, content_stems

_ANOTHER_MATTER = re.compile(
    r";|\b(?:but|while|whereas)\b|,? and (?:the|a|an)\b|, (?:with|and|less|more|fewer)\b(?! an? )"
    r"|(?:,| and) (?:it|there|they)\b"
)
_JOINED_BEFORE = re.compile(r"\w(?:,? and|,) $")
_JOINED_AFTER = re.compile(r"(?: \(\w+\))?(?:,? and|,| or) (?!was\b|were\b|which\b)[^\W\d]")
_AT_THE_START = re.compile(
    r"(?i)\bat baseline\b|(?<!from )(?<!to )(?<!with )\bbaseline (?!was|of)[a-z]"
)
_CLAUSE = re.compile(r"[.;] |, (?:but|while|whereas|and)\b|, as well as|\b(?:but|whereas|while) ")


def of_outcome(quote: str, values: list[Value], hits: list[Hit], outcome: str) -> list[Value]:
    """From the outcome's first figure on. `hits` are where the quote names it."""
    own = _after_its_name(quote, values, hits) if hits else _of_clause(quote, values, outcome)
    is_baseline = own and _AT_THE_START.search(_CLAUSE.split(quote[: own[0].start])[-1])
    return [] if is_baseline else own


def with_a_figure(hits: list[Hit], values: list[Value]) -> list[Hit]:
    """The names that a figure follows at once."""
    return [hit for hit in hits if any(0 <= value.start - hit.end <= 2 for value in values)]


def _after_its_name(quote: str, values: list[Value], hits: list[Hit]) -> list[Value]:
    named = with_a_figure(hits, values)
    if named and any(hits[0].end <= value.start < named[0].start for value in values):
        named = []  # its first name has figures of its own
    hit = (named or hits)[0]
    if not named and _is_one_of_several(quote, hit, hits):
        return []
    if own := [value for value in values if value.start >= hit.end]:
        return [] if _changes_matter(quote[hit.end : own[0].start]) else own
    return values if values and _leads_to(quote, values, hit.start) else []


def _leads_to(quote: str, values: list[Value], name_at: int) -> bool:
    """As in "3 of the controls and 5 of the others died"."""
    is_joined = re.search(r",| and ", _outside_brackets(quote[values[-1].end : name_at]))
    return not (is_joined or _changes_matter(quote[values[0].start : name_at]))


def _of_clause(quote: str, values: list[Value], outcome: str) -> list[Value]:
    """The outcome goes by other words. One clause must have most of them, or be alone."""
    wanted = set(content_stems(outcome))

    def is_named(start: int, end: int) -> bool:
        return 2 * len(wanted & set(content_stems(quote[start:end]))) > len(wanted)

    if not _changes_matter(quote):
        comes_later = values and is_named(0, len(quote)) and not is_named(0, values[0].start)
        return [] if comes_later and not _leads_to(quote, values, len(quote)) else values
    plain = re.sub(r"\([^()]*\)", lambda match: "#" * len(match.group()), quote)
    edges = [0, *(match.start() for match in _ANOTHER_MATTER.finditer(plain)), len(quote)]
    own = [span for span in pairwise(edges) if is_named(*span)]
    return [v for v in values if own[0][0] <= v.start < own[0][1]] if len(own) == 1 else []


def _is_one_of_several(quote: str, hit: Hit, hits: list[Hit]) -> bool:
    """As in "A and B were lower (3 against 4)", unless both are names of the outcome."""
    last = hit
    for other in hits:
        if re.fullmatch(r" (?:and|or) ", quote[last.end : other.start]):
            last = other
    opens_clause = quote[: hit.start].endswith(", ") and quote[: hit.start].count(",") == 1
    before = _JOINED_BEFORE.search(quote[: hit.start]) and not opens_clause
    return bool(before or _JOINED_AFTER.match(quote, last.end))


def _changes_matter(text: str) -> bool:
    return bool(_ANOTHER_MATTER.search(_outside_brackets(text)))


def _outside_brackets(text: str) -> str:
    return re.sub(r"\([^()]*(?:\)|$)", "", text)
