"""Files that no reader can use, named for what they are."""

import re

from litmake.readers.content import Content
from litmake.records.errors import UnreadableError
from litmake.records.library import Reading

MAX_TEXT_CHARACTERS = 20_000_000

_IMAGE = "it is an image; make a PDF with text of it by OCR, such as ocrmypdf"
_ARCHIVE = (
    "it is an archive, or an office file that is not DOCX; unpack it, or save it as DOCX or CSV"
)
_KINDS = {
    b"\xd0\xcf\x11\xe0": (
        "it is an old or encrypted Office file; save it as DOCX, PDF or CSV with no password"
    ),
    b"{\\rtf": "it is RTF; save it as DOCX or PDF",
    b"%!PS": "it is PostScript; convert it with ps2pdf",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"), _IMAGE),
    **dict.fromkeys((b"PK\3\4", b"PK\5\6", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"), _ARCHIVE),
}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def recognises(content: Content) -> bool:
    is_binary = len(_NOT_TEXT.findall(content.head)) > 0.02 * len(content.head) + 1
    return is_binary or content.data.startswith(tuple(_KINDS))


def read(content: Content) -> Reading:
    reasons = (reason for start, reason in _KINDS.items() if content.data.startswith(start))
    raise UnreadableError(
        next(reasons, "it is binary data in no known format; save it as PDF, DOCX, HTML or text")
    )


def refuse_long_text(text: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise UnreadableError(
            f"it has over {MAX_TEXT_CHARACTERS:,} characters; split it into a file for each paper"
        )
