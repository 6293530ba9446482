"""The word lists that an engine's own words are held to."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from litmake.text.quotations import without_quotations
from litmake.text.terms import stems

_LINK = re.compile(
    r"://|\bwww\.|\w@\w+\.[a-z]|[a-z]{3}\.(?-i:[a-z]{2,6})/\w"
    r"|[a-z\d](?:\.|\[\.\]| dot )(?-i:com|org|net|io|ai|gov|edu|info|biz|ly|example)\b",
    re.IGNORECASE,
)


def links(text: str, names: Iterable[str] = ()) -> list[str]:
    """The web and mail addresses in `text`. One of `names`, such as "Socket.io", is none."""
    if not _LINK.search(text):
        return []
    allowed = " ".join(names).lower()
    words = (word.strip(".,;:()[]") for word in text.replace(" dot ", ".").split())
    return [word for word in words if _LINK.search(word) and word.lower() not in allowed]


class Lexicon:
    def __init__(self, lists: Mapping[str, Any]) -> None:
        """`lists` is `config/vocabulary/prose.yaml`."""
        self.ordinary = frozenset(stems(lists["ordinary"]))
        self.signposts = {
            kind: frozenset(stems(words)) for kind, words in lists["signposts"].items()
        }
        self.pitch, self.overstatement, self._orders = (
            re.compile(rf"\b(?:{'|'.join(lists[name])})\b", re.IGNORECASE)
            for name in ("pitch", "overstatement", "orders")
        )

    def gives_orders(self, text: str) -> bool:
        """A paper about such orders may quote one."""
        return bool(self._orders.search(text) and self._orders.search(without_quotations(text)))
