"""Fields without the HTML and JATS that databases leave in them."""

import html
import re
import unicodedata

from litmake.text.normalise import tidy

_INLINE = "i|b|u|em|strong|su[bp]|inf|span|font|a|sc|scp|italic|bold|underline|ovl|ext-link|xref"
_BLOCK = "p|br|div|h[1-6]|[uo]l|li|sec|title|abstract|abstracttext|list|list-item|label"
_FORMULA = "math|m[inos]|mrow|msu[bp]|mtext|inline-formula|tex-math|formula|tex|named-content"
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)){0,20}"""
_TAG = re.compile(
    rf"</?(?:(?:jats:|ns\d:)?(?:({_BLOCK})|{_INLINE}|{_FORMULA})|mml:\w+){_ATTRIBUTES}\s?/?>",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"(?<=\d)<sup>([-−+]?\d{1,4})</sup>", re.IGNORECASE)
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")


def plain(text: str) -> str:
    """Only known tags go, so "p<0.05 and n>30" stays. 10<sup>5</sup> does not become 105."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _EXPONENT.sub(lambda match: match[1].translate(_RAISED), text)
        closed = "</" in text
        text = _TAG.sub(lambda tag: " " if tag[1] else "" if closed else tag[0], text)
    return tidy(unicodedata.normalize("NFC", text))


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(f"&{entity[1]};")
    return character if len(character) <= 2 else entity[0]
