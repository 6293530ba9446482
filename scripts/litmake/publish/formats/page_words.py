"""Reading a page as its reader sees it."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import html

from litmake.text.normalise import tidy

_END = re.compile(r"</(?:html|body)\b[^<>]*>", re.IGNORECASE)
_BLOCKS = {"p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "div", "blockquote", "dl"}
_TELLING = ("href", "data-findings", "data-says", "data-label", "aria-label", "title")


def parsed(text: str) -> Any:
    whole = f"<html>{_END.sub('', text)}"  # a browser shows what follows the end; lxml drops it
    return html.document_fromstring(whole.encode(), html.HTMLParser(encoding="utf-8"))


def blocks_of(root: Any) -> list[str]:
    """The words of each block."""
    words = "".join(piece for body in root.iter("body") for piece in _pieces(body))
    return list(filter(None, map(tidy, words.split("\0"))))


def attributes_of(root: Any) -> list[str]:
    """Those that tell a reader something, or lead somewhere."""
    return [f"{k}={value}" for tag in root.iter("*") for k, value in tag.items() if k in _TELLING]


def _pieces(element: Any) -> Iterator[str]:
    edge = "\0" if element.tag in _BLOCKS else " " * (element.tag in ("td", "th"))
    if isinstance(element.tag, str) and element.tag not in ("script", "style"):
        yield edge + (element.text or "")
        for child in element:
            yield from _pieces(child)
    yield edge + (element.tail or "")
