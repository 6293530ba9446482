"""Reading any library file."""

from litmake.readers.content import Content
from litmake.readers.documents.formats import PLAIN_FORMATS, SIGNED_FORMATS
from litmake.readers.exports.formats import EXPORT_FORMATS
from litmake.records.errors import UnreadableError
from litmake.records.library import Reading


def read_bytes(data: bytes) -> Reading:
    """Raises `UnreadableError`, with the reason, if the file gives no record."""
    content = Content(data)
    if not content.head.strip() and not content.text.strip():
        raise UnreadableError("the file is empty")
    for candidate in (*SIGNED_FORMATS, *EXPORT_FORMATS, *PLAIN_FORMATS):
        if candidate.recognises(content):
            return candidate.read(content)
    raise UnreadableError("its format is not one that litmake reads (see docs/documents.md)")
