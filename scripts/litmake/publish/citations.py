"""Citations and the source list, formatted by pandoc's citeproc in any CSL style."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from litmake.publish.formats.tree import plain, rewrite
from litmake.publish.pandoc import Node, pandoc
from litmake.publish.styled import simplified, unnumbered
from litmake.records.errors import InputError
from litmake.records.sources import Source
from litmake.text import markdown as md

_CITED = {
    "id", "type", "title", "author", "issued", "container_title", "volume", "issue", "page",
    "publisher", "genre", "doi", "url", "isbn",
}  # fmt: skip
# Escaping removes control characters, so no text from outside can forge one of these marks.
MARK = re.compile("\x02([^\x03]*)\x03")


class Styled(NamedTuple):
    citations: list[list[Node]]
    """The inlines of each citation."""
    entries: dict[str, list[Node]]
    """The blocks of each source's entry, by its id and in the style's order."""


def citation(sources: Iterable[Source]) -> str:
    """A mark that `cite` replaces."""
    ids = " ".join(dict.fromkeys(source.id for source in sources))
    return f"\x02{ids}\x03" if ids else ""


def _csl_json(sources: Iterable[Source]) -> str:
    return json.dumps([source.model_dump(mode="json", include=_CITED) for source in sources])


def cite(
    text: str, sources: Mapping[str, Source], style: str, *, tidied: bool = False
) -> tuple[str, dict[str, str]]:
    """The text with its marks formatted, and each cited source's entry in the style's order.

    With `tidied`, an entry has no number of its own and a citation no second pair of brackets.
    """
    styled = apply_style([mark.split() for mark in MARK.findall(text)], sources, style)
    if tidied:
        numbered = enumerate(styled.entries.items(), 1)
        styled = Styled(
            [_lowered(simplified(inlines)) for inlines in styled.citations],
            {source: unnumbered(blocks, number) for number, (source, blocks) in numbered},
        )
    formatted = iter([_markdown(inlines).strip() for inlines in styled.citations])
    entries = {source: _markdown(entry).strip() for source, entry in styled.entries.items()}
    return MARK.sub(lambda _: next(formatted), text), entries


def apply_style(clusters: list[list[str]], sources: Mapping[str, Source], style: str) -> Styled:
    """`clusters` are the source ids of each citation, in the order of the text."""
    cited = dict.fromkeys(source for cluster in clusters for source in cluster)
    draft = "\n\n".join(f"[@{'; @'.join(cluster)}]" for cluster in clusters)
    with TemporaryDirectory() as folder:
        items, csl = Path(folder, "items.json"), Path(folder, "style.csl")
        items.write_text(_csl_json(sources[source] for source in cited), encoding="utf-8")
        csl.write_text(_self_contained(style), encoding="utf-8")
        options = ("-f", "markdown", "-t", "json", "--citeproc", f"--bibliography={items}")
        blocks = json.loads(pandoc(draft, *options, f"--csl={csl}"))["blocks"]
    listed = [entry["c"] for block in blocks[len(clusters) :] for entry in block["c"][1]]
    entries = {entry[0][0].removeprefix("ref-"): entry[1] for entry in listed}
    entries |= {source: _plain_entry(sources[source]) for source in cited if source not in entries}
    return Styled([block["c"] for block in blocks[: len(clusters)]], entries)


def _lowered(inlines: list[Node]) -> list[Node]:
    """A raised citation gets brackets in the Markdown, unless its style gives it some."""

    def bare(part: Node) -> list[Node] | None:
        return part["c"] if part["t"] == "Superscript" and plain(part)[:1] in "[(" else None

    return list(rewrite(inlines, bare))


def _plain_entry(source: Source) -> list[Node]:
    """For a style that lists no sources, as some note styles do, or none of this type."""
    address = f"https://doi.org/{source.doi}" if source.doi else source.url
    parts = (source.label, source.title, source.container_title or source.publisher)
    text = " ".join(f"{part.removesuffix('.')}." for part in parts if part)
    return [{"t": "Para", "c": [{"t": "Str", "c": f"{text} {address}".strip()}]}]


def _self_contained(style: str) -> str:
    if "independent-parent" in style:
        raise InputError(
            "The `csl` file only points to a parent style, which would have to be fetched. "
            "Download the style named in its `independent-parent` link, and use that."
        )
    return style


def _markdown(node: Any) -> str:
    """Pandoc's tree as Markdown of our own, which is the same for every version of pandoc."""
    if isinstance(node, list):
        return "".join(map(_markdown, node))
    content = node.get("c")
    match node["t"]:
        case "Str":
            return _word(content)
        case "Space" | "SoftBreak" | "LineBreak":
            return " "
        case "Emph":
            return f"*{_markdown(content)}*"
        case "Superscript" | "Note":
            return f"[{_markdown(content)}]"
        case "Quoted":
            return f"“{_markdown(content[1])}”"
        case "Cite" | "Span" | "Link" | "Div":
            return _markdown(content[1])
        case "Code" | "Math" | "RawInline":
            return _word(content[1])
    return _markdown(content or [])


def _word(text: str) -> str:
    """The brackets of "[1, 2]" stay bare, so that the Markdown reads well as it is."""
    if re.fullmatch(r"[\[\]\d,.;:–-]+", text):
        return text
    return md.escape_inline(text)
