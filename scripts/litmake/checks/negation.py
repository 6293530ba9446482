"""A "not" that was lost on the way from a quote to a sentence."""

import re

from litmake.checks.directions import clauses
from litmake.text.terms import content_stems

_NOT = re.compile(
    r"\b(?:no|not(?! only)|never|neither|nor|none|cannot|fail(?:s|ed)? to)\b|n[’']t\b",
    re.IGNORECASE,
)
_DENIES = re.compile(
    rf"{_NOT.pattern}|\b(?:without|against|avoid\w*|lack\w*|similar|un\w{{4,}})\b", re.IGNORECASE
)
_REACH = 2
"""How many words after a "not" are taken to be what it denies."""


def is_cut_from_not(before: str, own_words: str) -> bool:
    """Whether a quotation starts just after a "not" of its source, which the sentence omits."""
    last = re.split(r"[,()]", clauses(before)[-1])[-1]
    return bool(_NOT.search(last)) and not _NOT.search(own_words)


def lost_nots(sentence: str, quote: str) -> list[str]:
    """Denials in the quote whose words the sentence repeats with no denial of its own."""
    if _DENIES.search(sentence):
        return []
    spoken = set(content_stems(sentence))
    parts = clauses(quote)
    affirmed = {stem for clause in parts for stem in content_stems(_NOT.split(clause)[0])}
    return [
        f'it drops the "{match.group()}" of "{clause.strip()}"'
        for clause in parts
        if (match := _NOT.search(clause))
        and (denied := set(content_stems(clause[match.end() :])[:_REACH]) - affirmed)
        and denied <= spoken
    ]
