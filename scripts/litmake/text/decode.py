"""From bytes to text, as editors and databases save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with "\\n" ending each line."""
    return _characters(data).replace("\r\n", "\n").replace("\r", "\n")


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:2000]
    for nulls, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if nulls and nulls.count(0) > 0.6 * len(nulls):
            return data.decode(encoding, errors="replace")
    text = data.decode("utf-8", errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    # One stray byte must not turn every accent of a UTF-8 file into two wrong letters.
    if broken and 2 * broken > len(text) - len(text.encode("ascii", errors="ignore")):
        return data.decode("cp1252", errors="replace")
    return text
