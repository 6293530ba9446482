"""From bytes to text, as editors and databases save it."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRAY_BYTES = {0xDC00 + b: bytes([b]).decode("cp1252", errors="replace") for b in range(128, 256)}


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with "\\n" ending each line."""
    text = _characters(data).replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:2000]
    for nulls, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if nulls and nulls.count(0) > 0.6 * len(nulls):
            return data.decode(encoding, errors="replace")
    return _mixed(data)


def _mixed(data: bytes) -> str:
    """UTF-8, with Windows-1252 for the bytes that are not: joined files often hold both."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", errors="surrogateescape")
    stray = len(text) - len(text.encode("utf-8", errors="ignore").decode())
    sound = len(text) - stray - len(text.encode("ascii", errors="ignore"))
    # A few pairs of Windows-1252 bytes, such as É and a closing quotation mark, pass for UTF-8.
    if stray > 20 * sound:
        return data.decode("cp1252", errors="replace")
    return text.translate(_STRAY_BYTES)
