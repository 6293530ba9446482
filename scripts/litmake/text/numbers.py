"""The numbers in a text, with their signs, bounds and units."""

import re
from typing import NamedTuple

NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
    )
} | {
    "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "seventy": "70", "eighty": "80",
    "ninety": "90", "hundred": "100", "thousand": "1000", "million": "1000000",
    "twice": "2", "doubled": "2", "tripled": "3", "half": "0.5", "halved": "0.5",
}  # fmt: skip
_UNITS = {
    "%": "% percent", "h": "h hr hrs hour hours", "min": "min mins minute minutes",
    "s": "s sec second seconds", "d": "d day days", "wk": "wk week weeks", "mo": "mo month months",
    "y": "y yr yrs year years", "fold": "fold times ×", "points": "point points",
    "μg": "μg µg mcg ug",
}  # fmt: skip
_UNIT_OF = {word: unit for unit, words in _UNITS.items() for word in words.split()}
_SYMBOL = re.compile(r"[kmcdμµnpgt]?(?:g|l|m|s|mol|b|hz|w|wh|v|j|pa)|t|ha|iu|mmhg|bpm|°[cf]|.+/.+")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"·": "."})
# "one" is left out of the words, since it is mostly a pronoun.
_NUMBER = re.compile(
    r"(?:(?P<bound>[<>≤≥])\s*)?(?<![\w.])(?<![^\W\d]-)"
    r"(?:(?P<sign>(?<![\d%)])(?<![\d%] )-)?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*|\.\d+)"
    rf"|(?P<word>{'|'.join(w for w in NUMBER_WORDS if w != 'one')})\b)"
    r"(?=[ -]?(?P<unit>%|×|°?[^\W\d_]+(?:/\w+)*)?)",
    re.IGNORECASE,
)
_CODE = re.compile(r"\b[^\W\d_]+-?\d\w*")


class Quantity(NamedTuple):
    value: str
    unit: str
    bound: str

    def __str__(self) -> str:
        return f"{self.bound}{self.value} {self.unit}".replace(" %", "%").strip()


def quantities(text: str) -> list[Quantity]:
    """Digits that are part of a name, as in "GPT-4" or "CO2", are codes and not numbers."""
    found = []
    for match in _NUMBER.finditer(text.translate(_DASHES)):
        digits = match["digits"] or NUMBER_WORDS.get(match["word"].lower(), match["word"])
        digits = re.sub(r"^\.", "0.", digits.replace(",", ""))
        digits = re.sub(r"(\.\d*?)0+$", r"\1", digits).rstrip(".")
        value = (match["sign"] or "") + digits
        found.append(Quantity(value, _unit(match["unit"] or ""), match["bound"] or ""))
    return found


def units_in(text: str) -> set[str]:
    return {_unit(word) for word in re.findall(r"%|°?[^\W\d_]+(?:/\w+)*", text)} - {""}


def codes(text: str) -> set[str]:
    return {code.lower().replace("-", "") for code in _CODE.findall(text.translate(_DASHES))}


def _unit(word: str) -> str:
    word = word.lower()
    return _UNIT_OF.get(word) or (word.replace("µ", "μ") if _SYMBOL.fullmatch(word) else "")
