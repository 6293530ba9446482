"""The document formats, in the order in which they are tried."""

from litmake.readers.content import Format
from litmake.readers.documents import docx, html, jats, markdown, plain, refusals
from litmake.readers.documents.pdf import reader as pdf

SIGNED_FORMATS: tuple[Format, ...] = (pdf, docx, html, jats)
"""Formats that announce themselves in their first bytes. They are tried before the exports."""

PLAIN_FORMATS: tuple[Format, ...] = (refusals, markdown, plain)
"""Formats that almost any text could be. They are tried last."""
