"""A query's terms in the Boolean syntax that the services share."""

import re
from collections.abc import Callable
from urllib.parse import quote

from litmake.records.errors import InputError
from litmake.services.query import Query
from litmake.text.normalise import shorten, tidy

_NOT_SIGNS = r"[^\s!-/:-@\[-`{-¿\u2000-\u2bff\u3000-\u303f\ud800-\udfff]"
_WORD = re.compile(rf"{_NOT_SIGNS}+(?:[-.']{_NOT_SIGNS}+)*(?:\+\+|#)?")
_CHARACTERS, _BYTES, _PHRASE = 1400, 3000, 80
"""OpenAlex takes 1500 characters in a URL of 4094 bytes, and only three longer phrases."""
MAX_HITS = 100


def boolean(query: Query, write: Callable[[str], str] = '"{}"'.format, both: str = " AND ") -> str:
    """Too long a query loses the last alternatives of its largest groups."""
    groups = groups_of(query)
    while True:
        parts = [" OR ".join(map(write, group)) for group in groups]
        text = both.join(f"({part})" if " OR " in part else part for part in parts)
        largest = max(groups, key=len)
        if len(largest) == 1 or (len(text) <= _CHARACTERS and len(quote(text)) <= _BYTES):
            return text
        largest.pop()


def groups_of(query: Query) -> list[list[str]]:
    """Terms in lower case and without signs, so that none holds an operator or ends its quotes."""
    cleaned = (dict.fromkeys(filter(None, map(_words, group))) for group in query.groups)
    groups = [list(group)[:200] for group in cleaned if group]
    if not groups:
        raise InputError(f"The search terms {list(query.groups)} hold no word to search for.")
    return groups


def page_size(wanted: int) -> str:
    return str(min(max(wanted, 1), MAX_HITS))


def _words(term: str) -> str:
    words = _WORD.findall(tidy(term).lower().replace("’", "'"))
    return shorten(" ".join(words), _PHRASE).removesuffix("…")
