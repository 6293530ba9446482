"""The export formats, in the order in which they are tried."""

from litmake.readers.content import Content, Format
from litmake.readers.exports import (
    bibtex,
    csl_json,
    embase_rows,
    endnote_tags,
    endnote_xml,
    ovid,
    pubmed,
    ris,
    table,
    web_of_science,
)
from litmake.readers.exports.fields import unfenced
from litmake.records.library import Reading

_BARE: tuple[Format, ...] = (
    endnote_xml,
    csl_json,
    ovid,
    pubmed,
    ris,
    web_of_science,
    endnote_tags,
    embase_rows,
    table,
    bibtex,
)


class _Fenced:
    """An export that was pasted into a file together with its code fence."""

    def __init__(self, inner: Format) -> None:
        self.inner = inner

    def recognises(self, content: Content) -> bool:
        return content.head.lstrip().startswith("```") and self.inner.recognises(_inside(content))

    def read(self, content: Content) -> Reading:
        return self.inner.read(_inside(content))


def _inside(content: Content) -> Content:
    return Content(unfenced(content.text).encode(errors="replace"))


EXPORT_FORMATS: tuple[Format, ...] = (*_BARE, *map(_Fenced, _BARE))
