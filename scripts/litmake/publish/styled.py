"""Tidying what a citation style gives, for formats that number their own list of sources."""

import re
from urllib.parse import quote

from litmake.publish.formats.tree import SPACES, node, plain, rewrite, words
from litmake.publish.pandoc import Node

_QUOTES = {"SingleQuote": ("‘", "’"), "DoubleQuote": ("“", "”")}


def simplified(inlines: list[Node]) -> list[Node]:
    """Leaves only text, emphasis, notes and links to the web, whatever a record holds."""
    return list(rewrite(inlines, _simplify))


def unnumbered(blocks: list[Node], number: int) -> list[Node]:
    inlines: list[Node] = [part for block in simplified(blocks) for part in block["c"]]
    own = (f"{number}.", f"[{number}]", f"({number})")
    while inlines and (inlines[0]["t"] == "Space" or inlines[0]["c"] in own):
        del inlines[0]
    return inlines


def _simplify(part: Node) -> list[Node] | None:
    kind, content = part["t"], part.get("c", [])
    if kind in SPACES:
        return words(" ")
    if kind == "Span" and "csl-left-margin" in content[0][1]:
        return [] if re.fullmatch(r"\W*\d+\W*", plain(content[1])) else [*content[1], *words(" ")]
    if kind == "Span" and {"csl-block", "csl-indent"} & set(content[0][1]):
        return [*words(" "), *content[1], *words(" ")]
    if kind in ("Cite", "Span") or (kind == "Link" and not re.match("https?://", content[2][0])):
        return list(content[1])
    if kind == "Link":
        address = quote(content[2][0], safe="%/:?#=&@+,;()")
        return [node(kind, [content[0], content[1], [address, ""]])]
    if kind == "Quoted":
        opening, closing = _QUOTES[content[0]["t"]]
        return [node("Str", opening), *content[1], node("Str", closing)]
    if kind in ("Code", "Math", "RawInline"):
        return words(content[1])
    return None
