"""Marks of unfinished text."""

import re

from litmake.text.quotations import without_quotations

_PLACEHOLDER = re.compile(
    r"(?<![\w-])(?:TODO|FIXME|XXX)(?![\w-])|\[(?:CITE|INSERT|TBD|PLACEHOLDER)\]"
)


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(without_quotations(text))
