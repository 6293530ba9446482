"""The deliverable as pandoc's tree, for the formats that have pages."""

import json
import re
from collections.abc import Callable
from typing import Any

from litmake.publish.citations import MARK
from litmake.publish.formats.cited import Citation, Cited, Entry
from litmake.publish.formats.columns import holds, widths
from litmake.publish.formats.tree import NO_ATTRIBUTES, node, nodes, plain, rewrite, words
from litmake.publish.pandoc import Node, pandoc
from litmake.publish.report import standing

_SEARCH = "How the search was done"
_TABLE_LINE = 128
"""About how many characters of a table's type fit across the page."""


class Manuscript:
    """`blocks` end with the heading of the sources. Each format lists them in its own way."""

    def __init__(self, document: Cited, cite: Callable[[Citation], list[Node]]) -> None:
        self._citations, self._cite = document.citations, cite
        tags = "\n\n".join(standing(entry.source) for entry in document.entries)
        reader = ("-f", "commonmark+pipe_tables-raw_html", "-t", "json")
        self._tree = json.loads(pandoc(f"{document.text}\n{tags}", *reader))
        title, *blocks = self._tree["blocks"]
        end = len(blocks) - len(document.entries)
        self.title: list[Node] = title["c"][2]
        self.blocks: list[Node] = rewrite(blocks[:end], self._set)
        self.entries = [
            entry._replace(inlines=[*entry.inlines, *words(" "), *tag["c"]])
            for entry, tag in zip(document.entries, blocks[end:], strict=True)
        ]

    def add_diagram(self, blocks: list[Node]) -> None:
        """After the first paragraph on the search, whose counts it draws."""
        tops = [at for at, b in enumerate(self.blocks) if b["t"] == "Header" and b["c"][0] == 1]
        place = max(at for at in tops if plain(self.blocks[at]) == _SEARCH) + 2
        self.blocks[place:place] = blocks

    def add_numbered_sources(self) -> None:
        items = [[node("Para", _anchored(entry))] for entry in self.entries]
        self.blocks.append(node("OrderedList", [[1, {"t": "Decimal"}, {"t": "Period"}], items]))

    def write(self, *arguments: str) -> bytes:
        meta = {"title": node("MetaInlines", self.title)}
        tree = json.dumps(self._tree | {"meta": meta, "blocks": self.blocks})
        return pandoc(tree, "-f", "json", *arguments, "-o", "-")

    def _set(self, part: Node) -> list[Node] | None:
        if part["t"] == "Header":
            return [node("Header", [part["c"][0] - 1, *part["c"][1:]])]
        if part["t"] == "Table":
            return [_sized(part)]
        if part["t"] != "Str" or not MARK.search(part["c"]):
            return None
        inlines = []
        for at, piece in enumerate(MARK.split(part["c"])):
            inlines += self._cite(self._citations[int(piece)]) if at % 2 else words(piece)
        return inlines


def linked(citation: Citation) -> list[Node]:
    """The citation, leading to its first source in the list."""
    if any(part["t"] in ("Note", "Link") for part in nodes(citation.inlines)):
        return citation.inlines
    return [
        node("Link", [NO_ATTRIBUTES, citation.inlines, [f"#{_anchor(citation.sources[0])}", ""]])
    ]


def _anchor(source: str) -> str:
    return "source-" + re.sub("[^a-z0-9-]", lambda char: f"{ord(char[0]):x}", source)


def _anchored(entry: Entry) -> list[Node]:
    return [node("Span", [[_anchor(entry.source.id), [], []], entry.inlines])]


def _sized(table: Node) -> Node:
    """Left to itself, pandoc gives a count as much room as a quote."""
    attributes, caption, _, head, bodies, foot = table["c"]
    rows: list[Any] = [*head[1], *(row for body in bodies for row in body[3])]
    columns = [list(map(plain, cells)) for cells in zip(*(row[1] for row in rows), strict=True)]
    specs = [
        [{"t": "AlignCenter" if holds(cells[1:]) == "number" else "AlignLeft"}, node("ColWidth", w)]
        for cells, w in zip(columns, widths(columns, _TABLE_LINE), strict=True)
    ]
    return node("Table", [attributes, caption, specs, head, bodies, foot])
