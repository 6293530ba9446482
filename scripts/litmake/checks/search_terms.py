"""Which of a model's words may be searched for. Queries are printed in the report."""

from collections.abc import Sequence

from litmake.checks.lexicon import links
from litmake.text.normalise import tidy

MOST_TERMS = 12
_MOST_WORDS, _LONGEST = 6, 80


def search_terms(terms: Sequence[str]) -> list[str]:
    """A sentence or a link is no term."""
    return [
        term
        for term in dict.fromkeys(map(tidy, terms))
        if 0 < len(term) <= _LONGEST and len(term.split()) <= _MOST_WORDS and not links(term)
    ]
