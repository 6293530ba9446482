"""The export formats, in the order in which they are tried."""

from litmake.readers.content import Format
from litmake.readers.exports import csl_json

EXPORT_FORMATS: tuple[Format, ...] = (csl_json,)
