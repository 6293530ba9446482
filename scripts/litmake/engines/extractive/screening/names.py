"""The names that papers use for the subject of a question."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

from litmake.engines.extractive.screening.vocabulary import vocabulary
from litmake.records.question import Question
from litmake.text.terms import Terms

_ENDING = 7
_DEFINITION = re.compile(r"[\w\s-]{0,3}[(\[]([A-Z][\w-]{1,9})[)\],;]")


class Names:
    """A question's terms, and words that end as several members of one option do.

    Who lists liraglutide and dulaglutide also wants to hear of taspoglutide.
    """

    def __init__(self, question: Question) -> None:
        self._terms = question.all_terms
        endings = sorted({e for o in question.options for e in _family_endings(tuple(o.members))})
        self._family = re.compile(rf"\b[a-z]+(?:{'|'.join(endings) or '(?!)'})\b", re.IGNORECASE)
        self._endings = endings

    def used_in(self, text: str) -> Terms:
        """The terms, with the relatives and the abbreviations that this text adds to them."""
        lowered = text.lower()
        related = any(ending in lowered for ending in self._endings)
        names = [*self._terms, *(self._family.findall(text) if related else [])]
        return Terms([*names, *abbreviations(Terms(names), [text])])


def abbreviations(terms: Terms, texts: Iterable[str]) -> list[str]:
    """What the texts put in brackets straight after a term, if it is made of the term's letters."""
    found = []
    for text in texts:
        for hit in terms.find(text):
            match = _DEFINITION.match(text, hit.end)
            if match and _abridges(match[1], text[hit.start : hit.end]):
                found.append(match[1])
    return found


def _abridges(short: str, long: str) -> bool:
    letters = iter(long.lower())
    return short[0].lower() == long[0].lower() and all(
        letter in letters for letter in short.lower() if letter.isalpha()
    )


@lru_cache(maxsize=64)
def _family_endings(members: tuple[str, ...]) -> frozenset[str]:
    words = sorted({m.lower()[::-1] for m in members if m.isascii() and m.isalpha()})
    ordinary = tuple(vocabulary()["ordinary_endings"].split())
    shared = (commonprefix(pair)[:_ENDING][::-1] for pair in pairwise(words))
    return frozenset(
        ending
        for ending in shared
        if len(ending) == _ENDING and not ending.removesuffix("s").endswith(ordinary)
    )
