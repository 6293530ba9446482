"""A sentence that follows its source almost word for word: what was changed on the way."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from litmake.factcheck.assertions import WAYS, assertions
from litmake.factcheck.figures import fits, shown
from litmake.factcheck.verdicts import Checked
from litmake.factcheck.words import Token, are_opposites, tokens

_GRAMMAR = ("comma", "and", "verb", "setting", "turn")
_LEAST_SHARE = 0.6
"""Of a sentence's tokens, the share that must stand in the source in the same order."""


class Change(NamedTuple):
    ours: Sequence[Token]
    theirs: Sequence[Token]
    at: int


class Alignment:
    def __init__(self, sentence: str, source: str) -> None:
        self._sentence, self._source = sentence, source
        self._ours, self._theirs = ours, theirs = _telling(sentence), _telling(source)
        mine, other = _keys(ours), _keys(theirs)
        starts = (at for at in range(len(other)) if other[at : at + len(mine)] == mine)
        steps: Sequence[tuple[str, int, int, int, int]]
        if (start := next(starts, None)) is not None:
            steps = [("equal", 0, len(mine), start, start + len(mine))]
        else:
            steps = SequenceMatcher(None, mine, other, autojunk=False).get_opcodes()
        self._pairs = [
            pair
            for tag, a, b, c, d in steps
            if tag == "equal"
            for pair in zip(ours[a:b], theirs[c:d], strict=True)
        ]
        self._changes = []
        for tag, a, b, c, d in steps:
            # What the source says before the sentence starts or after it ends is no change.
            if tag == "equal" or b == 0 or a == len(ours):
                continue
            if a == 0:
                c = max(c, d - b)
            elif b == len(ours):
                d = min(d, c + b - a)
            self._changes.append(Change(ours[a:b], theirs[c:d], a))
        self.share = len(self._pairs) / max(1, len(ours))

    @property
    def is_copy(self) -> bool:
        """Whether the source says just this, and nothing around it takes it back."""
        if not self._pairs or self._number_fault():
            return False
        if any(t.kind != "pointer" for c in self._changes for t in (*c.ours, *c.theirs)):
            return False
        if len(self._ours) == len(self._theirs):
            return True
        return len(self._ours) > 2 and _caveats(self._source, self._pairs, 1) <= _caveats(
            self._sentence, self._pairs, 0
        )

    @property
    def exchanges_terms(self) -> bool:
        """Whether two names have taken each other's places."""
        swaps = [(_terms(change.ours), _terms(change.theirs)) for change in self._changes]
        return any(
            first[0] & second[1] and first[1] & second[0]
            for at, first in enumerate(swaps)
            for second in swaps[:at]
        )

    def fault(self) -> Checked | None:
        if self.share < _LEAST_SHARE or len(self._pairs) < 2:
            return None
        if reason := self._number_fault():
            return Checked("number_mismatch", reason, firm=True)
        if reason := self._turned_round() or self._negated():
            return Checked("contradicted", reason, firm=True)
        return None

    def _number_fault(self) -> str:
        changed = [
            pair
            for change in self._changes
            if len(change.ours) == len(change.theirs)
            for pair in zip(change.ours, change.theirs, strict=True)
        ]
        # Numbers that moved with their arms have not changed.
        moved = {token.key for token in self._theirs} if self._moves_terms() else set()
        for ours, theirs in (*(pair for pair in changed if pair[0].key not in moved), *self._pairs):
            if ours.kind == theirs.kind == "number":
                differs = not fits(ours, theirs, strictly=True)
            else:
                bare = [re.sub(r"[\d.]+", "0", token.key) for token in (ours, theirs)]
                differs = ours.key != theirs.key and bare[0] == bare[1] and ours.key not in moved
            if differs and not (self._replaces_terms() and ours.kind == "number"):
                return f"the source has {shown(theirs)} where this has {shown(ours)}"
        return ""

    def _moves_terms(self) -> bool:
        known = _terms(self._theirs)
        return any(_terms(change.ours) & known for change in self._changes)

    def _replaces_terms(self) -> bool:
        """Then the source's sentence may be a like one about something else."""
        return any(_terms(change.ours) and _terms(change.theirs) for change in self._changes)

    def _turned_round(self) -> str:
        flips = [
            (ours, theirs)
            for change in self._changes
            if max(len(change.ours), len(change.theirs)) <= 3
            for ours in change.ours
            for theirs in change.theirs
            if _are_opposed(ours, theirs)
        ]
        others = {key for c in self._changes for key in _terms(c.ours)} - {f[0].key for f in flips}
        if not flips or others or self._negated():
            return ""
        return f'the source says "{flips[0][1].text}" where this says "{flips[0][0].text}"'

    def _negated(self) -> str:
        """Only where the "not" is all that differs, or with it the word that it denies."""
        changed = [(side, t) for c in self._changes for side in (0, 1) for t in c[side]]  # type: ignore[attr-defined]
        nots = [(side, token) for side, token in changed if token.kind == "not"]
        if any(token.kind in ("term", "number", "trend") for _, token in changed):
            return ""
        if not changed and self._ours[0].kind != "not":
            at = next(at for at, token in enumerate(self._theirs) if token is self._pairs[0][1])
            nots = [(1, token) for token in self._theirs[:at][-1:] if token.kind == "not"]
        if len({side for side, _ in nots}) != 1:
            return ""
        counts = [sum(t.kind == "not" for t in side) for side in (self._ours, self._theirs)]
        if min(counts) and abs(counts[0] - counts[1]) and len(assertions(self._sentence)) == 1:
            return ""  # "neither A nor B" for "not A or B"
        side, token = nots[0]
        if side:
            return f'the source says "{token.text}", and this does not'
        return f'this says "{token.text}", and the source does not'


def _telling(text: str) -> list[Token]:
    return [t for t in tokens(text) if t.kind not in _GRAMMAR]


def _keys(words: Sequence[Token]) -> list[str]:
    return [token.key for token in words]


def _terms(words: Sequence[Token]) -> set[str]:
    return {token.key for token in words if token.kind == "term"}


def _are_opposed(first: Token, second: Token) -> bool:
    if first.kind in WAYS and second.kind in WAYS:
        (measure, sign), (other, other_sign) = WAYS[first.kind], WAYS[second.kind]
        return measure == other and sign != other_sign
    return are_opposites(first.key, second.key)


def _caveats(text: str, pairs: Sequence[tuple[Token, Token]], side: int) -> set[str]:
    """What qualifies the clauses that the aligned tokens stand in."""
    aligned = {id(pair[side]) for pair in pairs}
    touched = [a for a in assertions(text) if any(id(token) in aligned for token in a.tokens)]
    return {
        name
        for assertion in touched
        for name, holds in (
            ("denied", assertion.denied),
            ("insignificant", assertion.insignificant and assertion.ways and not assertion.denied),
            ("supposed", assertion.supposed),
        )
        if holds
    }
