"""Reference lists that no heading announces."""

import re
from collections.abc import Sequence
from itertools import pairwise

_YEAR = r"(?:1[89]|20)\d\d"
_AUTHOR = re.compile(
    r"(?:^|[.\]] |\d\.? )(?:[a-z]{2,3} ){0,2}"
    r"(?:[A-Z][^\s\d,.]{1,25},? [A-Z]{1,3}(?:[.,:]| \(| et al)"
    r"|(?:[A-Z]\.[ -]?){1,3}[A-Z][^\W\d]+(?:,| and| et al))"
)
_PLACE = re.compile(
    rf"{_YEAR}[a-z]?; ?\d|\d\)?[:,] ?[eS]?\d+(?:[-–]\d+(?:\.|$)| \({_YEAR}\))"
    r"|\bpp?\. ?\d|\b10\.\d{4,9}/|\bIn:? Proc|\bPress\b|\barXiv\b"
)
_CHARACTERS_EACH = 500
_LONGEST_GAP = 3


def citation_count(text: str) -> int:
    """How many references the text consists of; 0 for prose, even if it cites."""
    count = len(_PLACE.findall(text))
    if count * _CHARACTERS_EACH < len(text) or not count:
        return 0
    authors = [match.start() for match in _AUTHOR.finditer(text)]
    count = min(count, len(authors), len(re.findall(_YEAR, text)))
    words = text.split()
    is_prose = sum(word.islower() for word in words) > 0.75 * len(words)
    is_listed = count > 2 or (count and authors[0] < 8)
    return count if is_listed and not is_prose and count * _CHARACTERS_EACH >= len(text) else 0


def reference_runs(texts: Sequence[str]) -> set[int]:
    """The places of three or more references in a row, with the short pieces between them."""
    counts = {at: count for at, text in enumerate(texts) if (count := citation_count(text))}
    runs = [[at] for at in counts][:1]
    for before, at in pairwise(counts):
        between = texts[before + 1 : at]
        if len(between) > _LONGEST_GAP or any(len(text) > _CHARACTERS_EACH for text in between):
            runs.append([])
        runs[-1].append(at)
    lists = (run for run in runs if sum(counts[at] for at in run) >= 3)
    return {at for run in lists for at in range(run[0], run[-1] + 1)}
