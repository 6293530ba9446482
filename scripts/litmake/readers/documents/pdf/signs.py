"""Signs that a font draws under another character's code. Read as coded, they change numbers."""

import unicodedata
from typing import NamedTuple

from litmake.readers.documents.inline import UNKNOWN, symbol

_PI_FONT = dict(zip("123456,.#$", "+−×÷=±<>≤≥", strict=True))
_TEX_FONT = {"¼": "=", "þ": "+", "ð": "(", "Þ": ")"}
_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SIGN_WIDTH = 0.76
"""Operators are about this wide or more, in ems. Digits and stops are narrower in any font."""


class Ink(NamedTuple):
    """The size of a glyph's outline and the height of its middle, in ems."""

    width: float
    height: float
    middle: float

    @property
    def is_bar(self) -> bool:
        return self.width > 0.2 and 0 < self.height < 0.13 and 0.1 < self.middle < 0.5


def is_doubtful(character: str, advance: float) -> bool:
    if character.isascii() and character.isprintable():
        return advance >= _SIGN_WIDTH and (character in _PI_FONT or character in "e)")
    return character in _TEX_FONT or character in _LIGATURES or _is_unnamed(character)


def mended(character: str, ink: Ink) -> str:
    """What a doubtful character's outline shows it to be."""
    if character in _LIGATURES:
        return _LIGATURES[character]
    if symbol(character) not in (character, UNKNOWN):
        return symbol(character)
    if ink.is_bar:
        return "−" if ink.width > 0.42 else "-"
    is_operator = ink.width > 0.45 and ink.width >= 0.9 * ink.height
    if character in _PI_FONT and is_operator and ink.height < 0.72:
        return _PI_FONT[character]
    is_equals, is_bracket = ink.height < 0.4, ink.height > 0.88 and ink.width < 0.35
    if {"¼": is_equals, "þ": is_operator, "ð": is_bracket, "Þ": is_bracket}.get(character):
        return _TEX_FONT[character]
    return UNKNOWN if _is_unnamed(character) else character


def _is_unnamed(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Co", "Cn", "Cs") or character == UNKNOWN
