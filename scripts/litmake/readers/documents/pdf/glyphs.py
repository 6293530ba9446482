"""A page's characters as runs of text. Only this file asks PDFium about them."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from litmake.readers.documents.pdf.layout import Run, Style
from litmake.readers.documents.pdf.signs import Ink, is_doubtful, mended

MAX_PAGE_CHARACTERS = 200_000

_ACCENTS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True))  # fmt: skip
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+\w\w$")
_WIDEST_SPACE = 0.7


class _Setting(NamedTuple):
    """What all characters of one text object share."""

    style: Style
    turns: int
    """Quarter turns from upright, or -1 if slanting, as watermarks are."""
    base: float


def page_runs(text_page: Any) -> dict[int, list[Run]]:
    """The runs for each direction of writing, placed as if that direction were upright.

    Raises `ValueError` if the page has too many characters.
    """
    count = pdfium.FPDFText_CountChars(text_page)
    if count > MAX_PAGE_CHARACTERS:
        raise ValueError(f"it has over {MAX_PAGE_CHARACTERS:,} characters")
    runs: defaultdict[int, list[Run]] = defaultdict(list)
    box, spaced, last_owner = pdfium.FS_RECTF(), False, None
    for index, character in _characters(text_page, count):
        if character in " \xa0\r\n" or (character > "\xff" and character.isspace()):
            spaced = spaced or character not in "\r\n"
            continue
        owner = bytes(pdfium.FPDFText_GetTextObject(text_page, index))
        pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
        if owner != last_owner:
            last_owner, setting = owner, _setting(text_page, index, box)
        left, right, _, _ = _upright(box.left, box.right, box.bottom, box.top, setting.turns)
        if not math.isfinite(left + right + setting.base + setting.style.size):
            continue
        if character in "\x02\xad\ufffe" and (
            character == "\xad" or pdfium.FPDFText_IsHyphen(text_page, index)
        ):
            character = "-" if right - left > 0.1 * setting.style.size else ""
        elif is_doubtful(character, (right - left) / setting.style.size):
            character = mended(character, _ink(text_page, index, setting))
        _add(runs[setting.turns], Run(character, setting.style, left, right, setting.base), spaced)
        spaced = False
    return runs


def _characters(text_page: Any, count: int) -> list[tuple[int, str]]:
    """Characters beyond the basic plane come in two halves. Italic 𝑝 is an ordinary p."""
    characters: list[tuple[int, str]] = []
    for index in range(count):
        code = min(pdfium.FPDFText_GetUnicode(text_page, index), 0x10FFFF)
        if 0xDC00 <= code <= 0xDFFF and characters and "\ud800" <= characters[-1][1] < "\udc00":
            code += 0x10000 + ((ord(characters.pop()[1]) - 0xD800) << 10) - 0xDC00
        is_maths = 0x1D400 <= code <= 0x1D7FF
        characters.append(
            (index, unicodedata.normalize("NFKC", chr(code)) if is_maths else chr(code))
        )
    return characters


def _add(runs: list[Run], glyph: Run, spaced: bool) -> None:
    last = runs[-1] if runs else None
    size = glyph.style.size
    if last and abs(glyph.base - last.base) < 0.5 * size and _join_accent(last, glyph):
        return
    gap = (glyph.left - last.right) / size if last else math.inf
    if last and -1.2 < gap < _WIDEST_SPACE and abs(glyph.base - last.base) < size:
        last.text += " " if spaced else ""
        if glyph.style == last.style and abs(glyph.base - last.base) < 0.1 * size:
            last.text += glyph.text
            last.right = max(last.right, glyph.right)
            return
    runs.append(glyph)


def _join_accent(last: Run, glyph: Run) -> bool:
    """TeX draws an accent as a character of its own, before or after its letter."""
    if not (glyph.text in _ACCENTS or last.text[-1:] in _ACCENTS):
        return False
    if not 0.15 < (last.right - glyph.left) / glyph.style.size < 1:
        return False
    letter, accent = (last.text[-1:], glyph.text)[:: 1 if glyph.text in _ACCENTS else -1]
    if not letter.isalpha() or letter in _ACCENTS:
        return False
    joined = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    last.text, last.right = last.text[:-1] + joined, max(last.right, glyph.right)
    return True


def _setting(text_page: Any, index: int, box: Any) -> _Setting:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
    quarters = math.degrees(math.atan2(matrix.b, matrix.a)) / 90
    turns = round(quarters) % 4 if math.isfinite(quarters) and (quarters + 0.1) % 1 < 0.2 else -1
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * scale
    _, _, top, bottom = _upright(box.left, box.right, box.bottom, box.top, turns)
    # Bitmap fonts give no usable size. Their glyphs differ in height, so it is only a guess.
    if size < 0.2 * (bottom - top):
        size = 10
    font = _SUBSET.sub("", name.value.decode(errors="replace"))
    base = _upright(x.value, x.value, y.value, y.value, turns)[2]
    return _Setting(Style(font, max(round(size, 1), 0.1)), turns, base)


def _ink(text_page: Any, index: int, setting: _Setting) -> Ink:
    edges = [ctypes.c_double() for _ in range(4)]
    pdfium.FPDFText_GetCharBox(text_page, index, *edges)
    x0, x1, y0, y1 = (edge.value for edge in edges)
    left, right, top, bottom = _upright(x0, x1, y0, y1, setting.turns)
    lengths = (right - left, bottom - top, setting.base - (top + bottom) / 2)
    return Ink(*(length / setting.style.size for length in lengths))


def _upright(
    x0: float, x1: float, y0: float, y1: float, turns: int
) -> tuple[float, float, float, float]:
    """Left, right, top and bottom as a reader who has turned the page sees them."""
    if turns == 1:
        return y0, y1, x0, x1
    if turns == 2:
        return -x1, -x0, y0, y1
    return (-y1, -y0, -x1, -x0) if turns == 3 else (x0, x1, -y1, -y0)
