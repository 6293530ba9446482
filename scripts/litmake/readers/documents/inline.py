"""Raised text and symbols, which must not change the numbers beside them."""

import re

UNKNOWN = "\ufffd"
"""Stands for a sign that the file does not name, so that "−5" is never stored as "5"."""

RAISED_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ"

_RAISED = str.maketrans("0123456789abcdefgh+-−–", f"{RAISED_MARKS}⁺⁻⁻⁻")
_NOTE_MARKS = re.compile(r"[a-h](?:[,\s]+[a-z\d]|[^\w])*")
_EXPONENT = re.compile(r"[+\-−–]?\d+|\d[+−]")
_CITATIONS = re.compile(r"\d[\d,;\s–−-]*")
_SYMBOL_FONT = {
    **dict(zip(range(0x61, 0x7B), "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True)),
    **dict(
        zip(b"-DSW[]~\xa2\xa3\xb0\xb1\xb3\xb4\xb7\xb9\xbb\xae", "−ΔΣΩ[]∼′≤°±≥×•≠≈→", strict=True)
    ),
}


def raised(text: str, before: str) -> str:
    """An exponent keeps its height ("10⁹"); a citation mark is put in brackets ("[3,4]")."""
    mark = text.strip()
    closes_phrase = before.rstrip()[-1:] in tuple(".,;:") or re.search(r"[a-z]{4}$", before[-4:])
    if _EXPONENT.fullmatch(mark) and not (closes_phrase and mark.isdecimal()):
        return text.translate(_RAISED)
    if _CITATIONS.fullmatch(mark):
        return text.replace(mark, f"[{mark}]")
    if _NOTE_MARKS.fullmatch(mark):
        return text.translate(_RAISED)
    if mark[:1].isdecimal() or (mark[:1] in tuple("-−–") and before[-1:].isdecimal()):
        return f"^{text}"
    return text


def symbol(character: str) -> str:
    """Word and many PDFs put the Symbol font's signs in the private use area."""
    if not "\ue000" <= character <= "\uf8ff":
        return character
    code = ord(character) - 0xF000
    if 0x20 <= code <= 0x3F and code not in _SYMBOL_FONT:
        return chr(code)
    return _SYMBOL_FONT.get(code, UNKNOWN)
