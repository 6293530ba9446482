"""The deliverable's Markdown as HTML, part by part."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from litmake.publish.citations import MARK
from litmake.publish.formats.columns import holds, widths
from litmake.records.claims import Confidence
from litmake.records.sources import Access
from litmake.text.effects import RESULT_WORDS
from litmake.text.normalise import slugify
from litmake.text.quotations import without_quotations

_CONFIDENCE, _ACCESS = ("|".join(get_args(words)) for words in (Confidence, Access))
_SPECIAL = re.compile(rf" ?(?:{MARK.pattern}|\((?:{_CONFIDENCE})\)|\[(?:{_ACCESS})\])")
_LONG_HEADING = 70
_LINE = 150
"""About how many characters of a table's type fit across the page."""
_CELL_CLASSES: dict[str, str] = {
    **{word: f"result {direction}" for direction, word in RESULT_WORDS.items()},
    **dict.fromkeys(get_args(Access), "access"),
    "0": "zero",
}


@dataclass
class Part:
    """What stands under one heading of the first or second level."""

    title: str
    anchor: str
    html: Markup = field(default_factory=Markup)
    subheadings: list[tuple[str, str]] = field(default_factory=list)
    """The title and anchor of each heading of the next level."""


def markdown_reader() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def badge(confidence: str) -> Markup:
    return Markup('<span class="badge {}">{}</span>').format(confidence.lower(), confidence)


def parts(markdown: str, citation: Callable[[int], Markup]) -> list[Part]:
    """`citation` gives the HTML for the number in a mark."""
    reader = markdown_reader()
    reader.add_render_rule("text", lambda _, tokens, at, *__: _text(tokens[at], citation))
    reader.add_render_rule("table_open", _open_table)
    reader.add_render_rule("table_close", lambda *_: "</table></div>\n")
    tokens = reader.parse(markdown)
    found: list[tuple[Part, list[Token]]] = []
    anchors: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            _label_cells(tokens, at)
        if token.type == "heading_open":
            title = _plain(tokens[at + 1])
            anchors[slug := slugify(title)[:60]] += 1
            token.attrs["id"] = anchor = f"h-{slug}" + f"--{anchors[slug]}" * (anchors[slug] > 1)
            if len(title) > _LONG_HEADING:
                token.attrs["class"] = "lengthy"
            if token.tag in ("h1", "h2"):
                found.append((Part(title, anchor), []))
            elif token.tag == "h3":
                found[-1][0].subheadings.append((title, anchor))
        found[-1][1].append(token)
    for part, own in found:
        part.html = Markup(reader.renderer.render(own, reader.options, {}))
    return [part for part, _ in found]


def _plain(inline: Token) -> str:
    return MARK.sub("", "".join(child.content for child in inline.children or [])).strip()


def _text(token: Token, citation: Callable[[int], Markup]) -> str:
    text, pieces, end = token.content, [], 0
    if token.meta.get("cell") and text in get_args(Confidence):
        return str(badge(text))
    unquoted = without_quotations(text)
    for match in _SPECIAL.finditer(text):
        if match[1]:
            html = citation(int(match[1]))
        elif match[0] == unquoted[match.start() : match.end()]:
            html = _label(match[0].strip())
        else:
            continue
        # Neither a citation nor a label starts a line.
        pieces += [escape(text[end : match.start()]), "&nbsp;" * match[0].startswith(" "), html]
        end = match.end()
    return "".join([*pieces, escape(text[end:])])


def _label(text: str) -> Markup:
    """Its brackets are kept for those who copy the text."""
    word = text[1:-1]
    shown = badge(word) if text[0] == "(" else Markup('<span class="tag">{}</span>').format(word)
    unseen = Markup('<span class="unseen">{}</span>')
    return unseen.format(text[0]) + shown + unseen.format(text[-1])


def _open_table(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    label = escape(tokens[at].meta["label"])
    return f'<div class="table" role="group" aria-label="{label}"><table class="stacks">\n'


def _label_cells(tokens: list[Token], start: int) -> None:
    """On a phone a row is set as a block, in which each cell says what it is."""
    end = next(at for at in range(start, len(tokens)) if tokens[at].type == "table_close")
    cells = [(tokens[at], tokens[at + 1]) for at in range(start, end) if _is_cell(tokens[at])]
    headers = [_plain(inline) for cell, inline in cells if cell.tag == "th"]
    tokens[start].meta["label"] = f"Table: {', '.join(headers)}"
    columns = [cells[at :: len(headers)] for at in range(len(headers))]
    texts = [[_plain(inline) for _, inline in column] for column in columns]
    is_wordy = any(holds(own[1:]) == "long" for own in texts)
    for column, (header, *own), width in zip(columns, texts, widths(texts, _LINE), strict=True):
        kind = holds(own)
        column[0][0].attrs |= {"scope": "col", "class": kind}
        if is_wordy:
            column[0][0].attrs["style"] = f"width: {width:.0%}"
        for cell, inline in column[1:]:
            classes = f"{kind} {_CELL_CLASSES.get(_plain(inline), '')}".strip()
            cell.attrs |= {"data-label": header, "class": classes}
            for child in (inline.children or [])[:1]:
                child.meta["cell"] = True


def _is_cell(token: Token) -> bool:
    return token.type in ("th_open", "td_open")
