"""The export formats, in the order in which they are tried."""

from litmake.readers.content import Format
from litmake.readers.exports import (
    bibtex,
    csl_json,
    embase_rows,
    endnote_tags,
    endnote_xml,
    pubmed,
    ris,
    table,
    web_of_science,
)

EXPORT_FORMATS: tuple[Format, ...] = (
    endnote_xml,
    csl_json,
    pubmed,
    ris,
    web_of_science,
    endnote_tags,
    embase_rows,
    table,
    bibtex,
)
