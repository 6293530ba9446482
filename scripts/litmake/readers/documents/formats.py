"""The document formats, in the order in which they are tried."""

from litmake.readers.content import Format
from litmake.readers.documents import jats

SIGNED_FORMATS: tuple[Format, ...] = (jats,)
"""Formats that announce themselves in their first bytes. They are tried before the exports."""

PLAIN_FORMATS: tuple[Format, ...] = ()
"""Formats that almost any text could be. They are tried last."""
