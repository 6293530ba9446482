"""The export formats, in the order in which they are tried."""

from litmake.readers.content import Format

EXPORT_FORMATS: tuple[Format, ...] = ()
