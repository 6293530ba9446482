"""Key terms by rules: the phrases of a question, or of a unit's name, that carry its matter."""

import re
from collections.abc import Iterable

from litmake.engines.extractive.screening.vocabulary import stems_of, vocabulary
from litmake.engines.interface import Declined
from litmake.engines.tasks.key_terms import KeyTerms, TermList
from litmake.text.terms import STOP_WORDS, Terms, stems

_WORD = re.compile(r"\w(?:[\w'’+#/\u2010\u2011-]|\.(?=\w)|\(\w+\)(?=\w))*|[^\w\s\"“”]")
_EXAMPLES = re.compile(r"\b(?:such as|e\.g\.,?|for example,?|including) ([^().;?]+)", re.IGNORECASE)
_JOINERS = {",", "and", "or", "versus", "vs", "than"}
_COMPARED = re.compile(r"\b(?:compared? (?:with|to)|(?:better|worse) than|outperforms?)\b", re.I)


def answer(task: KeyTerms) -> TermList | Declined:
    terms = _unit_terms(task.unit) if task.unit else _subject_terms(task.question, task.in_scope)
    if not terms:
        return Declined(f"rules find no key term in “{task.unit or task.question}”")
    return TermList(terms=terms)


def _unit_terms(name: str) -> list[str]:
    phrases = [phrase for group in _groups(name, verbs=frozenset()) for phrase in group]
    return _distinct(phrases or [name.strip()])


def _subject_terms(question: str, in_scope: list[str]) -> list[str]:
    """The first things named, with the examples that the question or the scope gives of them."""
    verbs = frozenset(vocabulary()["question"]["verbs"].split())
    groups = _groups(_COMPARED.sub("versus", question), verbs)
    subjects = groups[0] if groups else []
    named = Terms(subjects)
    examples = [
        phrase
        for text in (question, *in_scope)
        for match in _EXAMPLES.finditer(text)
        if named.occur_in(text[: match.start()])
        for group in _groups(match[1], verbs)[:1]
        for phrase in group
    ]
    return _distinct([*subjects, *examples])


def _groups(text: str, verbs: frozenset[str]) -> list[list[str]]:
    """Runs of content words, grouped where only commas and conjunctions part them."""
    groups: list[list[list[str]]] = [[[]]]
    for word in _WORD.findall(text):
        low = word.lower()
        # A capital inside a phrase is part of a name: "vitamin A".
        named = word.isupper() and (len(word) > 1 or bool(groups[-1][-1]))
        verb = bool(groups[-1][-1]) and low.removesuffix("s") in verbs
        if low in _JOINERS:
            groups[-1].append([])
        elif not word[0].isalnum() or verb or (not named and (low in STOP_WORDS or low in verbs)):
            groups.append([[]])
        else:
            groups[-1][-1].append(word)
    phrases = (list(filter(None, map(_core, group))) for group in groups)
    return [group for group in phrases if group]


def _core(words: list[str]) -> str:
    generic = stems_of(vocabulary()["question"]["generic"])
    telling = [i for i, word in enumerate(words) if not generic.issuperset(stems(word))]
    return " ".join(words[telling[0] : telling[-1] + 1]) if telling else ""


def _distinct(terms: Iterable[str]) -> list[str]:
    by_stems: dict[tuple[str, ...], str] = {}
    for term in terms:
        by_stems.setdefault(tuple(stems(term)), term)
    return [term for words, term in by_stems.items() if words]
