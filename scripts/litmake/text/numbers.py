"""The numbers in a text, with their signs, bounds and units."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

NUMBER_WORDS = {
    word: value
    for value, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
    )
} | {
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}  # fmt: skip
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_RATIOS = {
    "twice": "2", "doubled": "2", "tripled": "3", "trebled": "3", "quadrupled": "4",
    "half": "0.5", "halved": "0.5", "a quarter": "0.25", "by a third": "1/3", "a third of": "1/3",
}  # fmt: skip
_UNITS = {
    "%": "% percent", "h": "h hr hrs hour hours", "min": "min mins minute minutes",
    "s": "s sec second seconds", "d": "d day days", "wk": "wk week weeks", "mo": "mo month months",
    "y": "y yr yrs year years", "fold": "fold times ×", "points": "point points percentage",
    "μg": "μg µg mcg ug microgram micrograms", "mg": "milligram milligrams", "g": "gram grams",
    "kg": "kilogram kilograms", "t": "tonne tonnes ton tons", "l": "litre litres liter liters",
    "thirds": "thirds", "quarters": "quarters",
}  # fmt: skip
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_SYMBOL = re.compile(r"[kmcdμµnpgt]?(?:g|l|m|s|mol|b|hz|w|wh|v|j|pa)|t|ha|iu|mmhg|bpm|°[cf]|.+/.+")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"·": "."})
_WORD, _SCALE = "|".join(NUMBER_WORDS), "|".join(_SCALES)
_DIGIT = "|".join(list(NUMBER_WORDS)[1:10])
_SMALL = (
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -](?:{_DIGIT})\b|(?:{_WORD})(?=\b|fold))"
)
_SPELT = rf"(?:{_SMALL}|(?:{_SCALE})\b)(?:[ -](?:{_SCALE})\b(?:(?: and)?[ -]{_SMALL})?){{0,4}}"
_NUMBER = re.compile(
    r"(?:(?P<bound>[<>≤≥=])\s{0,3})?(?<![\w.])(?<![^\W\d]-)"
    r"(?:(?P<sign>(?<![\d%)])(?<![\d%] )-|minus )?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*|\.\d+|[¼-¾⅐-⅞])"
    rf"|(?P<ratio>{'|'.join(_RATIOS)})\b|(?P<words>{_SPELT}))"
    r"(?=[ -]?(?P<unit>%|×|°?[^\W\d_]+(?:/\w+)*)?)",
    re.IGNORECASE,
)
_JOINS = re.compile(r"[\s,()\[\]±-]*(?:(?:vs\.?|versus|to|and|or|against)[\s(]*)?")
_CODE = re.compile(r"\b[^\W\d_]+-?\d\w*")


class Quantity(NamedTuple):
    value: str
    unit: str
    bound: str

    def __str__(self) -> str:
        return f"{self.bound}{self.value} {self.unit}".replace(" %", "%").strip()


def quantities(text: str, *, share_units: bool = False) -> list[Quantity]:
    """Digits that are part of a name, as in "GPT-4" or "CO2", are codes and not numbers.

    With `share_units`, each number of "12 ± 2 vs 15 mg" has the unit of the last.
    """
    text = text.translate(_DASHES)
    # "one" is mostly a pronoun.
    matches = [
        match
        for match in _NUMBER.finditer(text)
        if (match["words"] or "").lower() != "one" or _unit(match["unit"] or "") in ("%", "fold")
    ]
    found = [Quantity(_value(m), _unit(m["unit"] or ""), m["bound"] or "") for m in matches]
    for at, (first, second) in reversed(list(enumerate(pairwise(matches)))) if share_units else []:
        between = text[first.end() : second.start()]
        # In "12 (40%)" the bracket gives another quantity.
        if not found[at].unit and _JOINS.fullmatch(between) and between.strip() != "(":
            found[at] = found[at]._replace(unit=found[at + 1].unit)
    return found


def units_in(text: str) -> set[str]:
    return {_unit(word) for word in re.findall(r"%|°?[^\W\d_]+(?:/\w+)*", text)} - {""}


def codes(text: str) -> set[str]:
    return {code.lower().replace("-", "") for code in _CODE.findall(text.translate(_DASHES))}


def _value(match: re.Match[str]) -> str:
    if match["ratio"]:
        return _RATIOS.get(match["ratio"].lower(), match["ratio"])
    if match["words"]:
        return str(_spelt(match["words"]))
    digits = match["digits"].replace(",", "")
    if len(digits) == 1:
        digits = f"{unicodedata.numeric(digits):g}"
    digits = re.sub(r"^\.", "0.", digits)
    return "-" * bool(match["sign"]) + (digits.rstrip("0").rstrip(".") if "." in digits else digits)


def _spelt(words: str) -> int:
    total = part = 0
    for word in re.split("[ -]", words.lower()):
        if word == "hundred":
            part = max(part, 1) * 100
        elif word in _SCALES:
            total, part = total + max(part, 1) * _SCALES[word], 0
        else:
            part += NUMBER_WORDS.get(word, 0)
    return total + part


def _unit(word: str) -> str:
    word = word.lower()
    return _UNIT_OF.get(word) or (word.replace("µ", "μ") if _SYMBOL.fullmatch(word) else "")
