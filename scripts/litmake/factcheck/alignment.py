"""The tokens of a sentence, laid beside those of a sentence of its source."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from litmake.factcheck.words import Token, tokens

_GRAMMAR = ("comma", "and", "verb", "setting", "turn", "between")


class Change(NamedTuple):
    ours: Sequence[Token]
    theirs: Sequence[Token]


class Alignment:
    """What the source says before the sentence starts, or after it ends, is no change."""

    def __init__(self, sentence: str, source: str) -> None:
        self.sentence, self.source = sentence, source
        self.ours, self.theirs = ours, theirs = _telling(sentence), _telling(source)
        self.pairs: list[tuple[Token, Token]] = []
        self.changes: list[Change] = []
        matcher = SequenceMatcher(None, keys(ours), keys(theirs), autojunk=False)
        for tag, a, b, c, d in matcher.get_opcodes():
            if tag == "equal":
                self.pairs += zip(ours[a:b], theirs[c:d], strict=True)
            elif b > 0 and a < len(ours):
                start = max(c, d - b) if a == 0 else c
                end = min(d, c + b - a) if a > 0 and b == len(ours) else d
                self.changes.append(Change(ours[a:b], theirs[start:end]))
        self.share = len(self.pairs) / max(1, len(ours))

    @property
    def replaced(self) -> list[tuple[Token, Token]]:
        """Tokens that stand in the place of another, one for one."""
        even = (change for change in self.changes if len(change.ours) == len(change.theirs))
        return [pair for change in even for pair in zip(*change, strict=True)]

    @property
    def cut_off(self) -> list[Token]:
        """The source's "no", if the sentence starts just after one."""
        if not self.pairs or self.pairs[0][0] != self.ours[0]:
            return []
        return [t for t in tokens(self.source)[: self.pairs[0][1].at][-1:] if t.kind == "not"]

    @property
    def shuffled(self) -> Change:
        """If the two have the same tokens in another order: the stretch in which they differ."""
        ours, theirs = (
            [t for t in each if t.kind != "pointer"] for each in (self.ours, self.theirs)
        )
        if sorted(keys(ours)) != sorted(keys(theirs)) or keys(ours) == keys(theirs):
            return Change([], [])
        differ = [at for at, token in enumerate(ours) if token.key != theirs[at].key]
        return Change(*(side[differ[0] : differ[-1] + 1] for side in (ours, theirs)))

    @property
    def exchanges_terms(self) -> bool:
        """Whether two names have taken each other's places."""
        swaps = [(terms(change.ours), terms(change.theirs)) for change in self.changes]
        return any(
            first[0] & second[1] and first[1] & second[0]
            for at, first in enumerate(swaps)
            for second in swaps[:at]
        )


def keys(words: Sequence[Token]) -> list[str]:
    return [token.key for token in words]


def terms(words: Sequence[Token]) -> set[str]:
    return {token.key for token in words if token.kind == "term"}


def _telling(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.kind not in _GRAMMAR]
