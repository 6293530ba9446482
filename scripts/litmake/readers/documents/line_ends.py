"""Joining the lines of a paragraph."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap

_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_SENTENCE_END = re.compile(r"[.!?:。][\"”’')\]]*(?:\[[\d,;\s–−-]+\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)?$")
_ABBREVIATION = re.compile(r"\b(?:al|vs|e\.g|i\.e|Figs?|cf)\.$")


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-40:])) and not _ABBREVIATION.search(text[-8:])


class LineJoiner:
    """Mends words that a line's end broke, by how the same text spells them elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = Counter[str]()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower().replace("‐", "-"))[broken:]
            broken = line.endswith(("-", "‐"))
            self._words.update(words[:-1] if broken else words)

    def join(self, lines: Sequence[str]) -> str:
        return "".join(starmap(self._ended, pairwise(lines))) + lines[-1]

    def _ended(self, line: str, following: str) -> str:
        head, tail = _BROKEN.search(line[-40:]), _WORD.match(following)
        if head and tail and tail[0] in ("and", "or"):
            return line + " "
        if head and tail:
            return line if self._keeps_hyphen(head[1], tail[0].partition("-")[0]) else line[:-1]
        is_sign = line[-1] in "−-" and following[0].isdecimal()
        is_attached = line[-1] in "-‐–—/" and line[-2:-1].strip()
        return line if is_sign or is_attached or line[-1] >= "\u3000" else line + " "

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        left, right = head.lower(), tail.lower()
        apart, whole = self._words[f"{left}-{right}"], self._words[left + right]
        if apart or whole:
            return apart > whole
        if head.isupper() != tail[0].isupper():
            return True
        return all(len(word) > 3 and self._words[word] for word in (left, right))
