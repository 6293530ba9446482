"""The names that papers use for the subject of a question."""

import re
from collections import Counter
from collections.abc import Iterable

from litmake.engines.extractive.screening.vocabulary import vocabulary
from litmake.records.question import Question
from litmake.text.terms import Terms

_ENDING = 7
_WORD = re.compile(r"[a-z]+")
_DEFINITION = re.compile(r"[\w\s-]{0,3}[(\[]([A-Z][\w-]{1,9})[)\],;]")


class Names:
    """A question's terms, and words that end as several members of one option do.

    Who lists liraglutide and dulaglutide also wants to hear of taspoglutide.
    """

    def __init__(self, question: Question) -> None:
        self._listed = question.all_terms
        self._terms = Terms(self._listed)
        self._endings = [e for option in question.options for e in _family_endings(option.members)]

    def occur_in(self, text: str) -> bool:
        return self._terms.occur_in(text) or bool(self._relatives(text))

    def used_in(self, text: str) -> Terms:
        """The terms, with the relatives and the abbreviations that this text adds to them."""
        names = [*self._listed, *self._relatives(text)]
        return Terms([*names, *abbreviations(Terms(names), [text])])

    def _relatives(self, text: str) -> list[str]:
        lowered = text.lower()
        endings = tuple(ending for ending in self._endings if ending in lowered)
        return (
            [word for word in _WORD.findall(lowered) if word.endswith(endings)] if endings else []
        )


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


def _family_endings(members: list[str]) -> list[str]:
    words = {member.lower() for member in members if member.isalpha() and len(member) > _ENDING}
    ordinary = tuple(vocabulary()["ordinary_endings"].split())
    return sorted(
        ending
        for ending, count in Counter(word[-_ENDING:] for word in words).items()
        if count > 1 and not ending.removesuffix("s").endswith(ordinary)
    )
