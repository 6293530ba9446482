"""How large a study was, and what its authors say limits it."""

import re

from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.wording import has, pattern, without_brackets

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: n for n, word in enumerate(_UNITS.split(), 1)},
    **{word: n * 10 for n, word in enumerate(_TENS.split(), 2)},
}
_SPELT = rf"(?i:{'|'.join(_VALUES)}|hundred)"
_SIZE = (
    rf"(?<![\w.,–=-])(?P<number>\d{{1,3}}(?:[, ]\d{{3}})+|\d+|{_SPELT}(?:(?:[ -]| and ){_SPELT})*)"
    r"(?P<between>(?: +[^\W\d][\w/–-]*,?| [12]\b){0,8}?) +(?P<noun><counted>)\b"
)
_NOT_A_COUNT = (
    r"\b(?:<arm>|<unit>|years?|months?|weeks?|days?|hours?|min|to|in|for|were|was|with)\b|^ of\b"
)


def size_of(sentences: list[Sentence]) -> str:
    """Such as "90 patients", from the first sentence that says how many took part."""
    for part in ("abstract", "methods", "results"):
        for sentence in sentences:
            text = without_brackets(sentence.text) if sentence.passage.part == part else ""
            if not has("enrolled", text) or has("others_work", text):
                continue
            sizes = [
                m for m in pattern(_SIZE).finditer(text)
                if not pattern(_NOT_A_COUNT).search(m["between"])
            ]  # fmt: skip
            if len(sizes) == 1 and not has("not_enrolled", text[: sizes[0].end() + 25]):
                number = _number(sizes[0]["number"])
                if number > 3:
                    return f"{number:,} {sizes[0]['noun'].lower()}"
    return ""


def _number(text: str) -> int:
    if text[0].isdigit():
        return int(re.sub(r"\D", "", text))
    total = 0
    for word in re.findall(r"[a-z]+", text.lower()):
        total = max(total, 1) * 100 if word == "hundred" else total + _VALUES.get(word, 0)
    return total


def limitation_of(sentences: list[Sentence]) -> str:
    """The first sentence that names a limitation, not one that only announces them."""
    announced = False
    for sentence in sentences:
        if sentence.passage.part in ("introduction", "methods") or sentence.passage.kind != "text":
            continue
        text = sentence.text
        if has("limitation_opener", text) and len(text.split()) < 18:
            announced = True
        elif announced or (
            has("limitation", text) and re.search(r"(?i)\b(?:our|this|present|current|we)\b", text)
        ):
            return sentence.quote
        elif sentence.passage.part == "limitations" and has("shortfall", text):
            return sentence.quote
    return ""
