"""Pieces of sentences."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from litmake.engines.tasks.views import FindingView
from litmake.text.effects import RESULT_WORDS
from litmake.text.numbers import NUMBER_WORDS
from litmake.text.wording import listing

Item = TypeVar("Item")

_SPELT = {value: word for word, value in NUMBER_WORDS.items() if value <= 12}
_PLAIN_WORD = re.compile(r"[A-Z][a-z]*(?![\w'’])(?! [A-Z][a-z])")


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def number(value: int) -> str:
    return _SPELT.get(value, str(value))


def share(part: int, whole: int) -> str:
    """ "Seven of eight studies", in the form that the sentence rule checks."""
    if part == whole:
        return {1: "one study", 2: "both studies"}.get(whole, f"all {number(whole)} studies")
    spell = number if whole in _SPELT else str
    return f"{spell(part)} of {spell(whole)} studies"


def in_sentence(text: str, context: str = "") -> str:
    """Without its first capital, unless that seems to be a name's."""
    first = _PLAIN_WORD.match(text)
    if not first or re.search(rf"[a-z,] {first.group()}\b", context):
        return text
    return text[0].lower() + text[1:]


def topics(names: Sequence[str]) -> str:
    """A list that stays clear when its items have an "and" of their own."""
    if len(names) < 2 or not any(" and " in name for name in names):
        return listing(names)
    return f"{', '.join(names[:-1])}, and {names[-1]}"


def papers(findings: Iterable[FindingView]) -> list[FindingView]:
    """The first finding of each paper, the oldest paper first."""
    firsts = [own[0] for own in grouped(findings, paper_of)]
    return sorted(firsts, key=lambda finding: (finding.year or 0, finding.study))


def paper_of(finding: FindingView) -> tuple[str, str]:
    return finding.study, finding.title


def names(findings: Iterable[FindingView]) -> str:
    return listing(finding.study for finding in papers(findings))


def sized(finding: FindingView) -> str:
    return f"{finding.study} ({finding.size})" if finding.size else finding.study


def results(findings: Sequence[FindingView]) -> str:
    """What follows "found", for findings with one subject and one comparator."""
    by_direction = {
        direction: listing(dict.fromkeys(f.outcome for f in findings if f.direction == direction))
        for direction in RESULT_WORDS
    }
    null = by_direction.pop("no_difference")
    signed = topics([f"{RESULT_WORDS[way]} {what}" for way, what in by_direction.items() if what])
    subject, comparator = findings[0].subject, findings[0].comparator
    if not signed:
        return f"no significant difference in {null} between {subject} and {comparator}"
    rest = f", but no significant difference in {null}" if null else ""
    return f"{signed} with {subject} than with {comparator}{rest}"
