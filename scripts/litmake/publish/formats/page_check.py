"""Checking that a run's HTML says what its JSON gives."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from lxml import html

from litmake.publish.formats.body import markdown_reader
from litmake.publish.formats.ingredients import look_of
from litmake.publish.formats.page import page
from litmake.publish.material import Material
from litmake.records.base import FORMAT_VERSION
from litmake.records.errors import ArtifactError
from litmake.store import layout
from litmake.text.decode import decode
from litmake.text.normalise import shorten, tidy

PAGE = layout.CONVERTED.format(format="html")
_VERSION = re.compile(r'<meta name="format_version" content="(\d{1,9})">')
_CONTEXT = re.compile(r'<(span|dl) class="context">.*?</\1>', re.DOTALL)
_END = re.compile(r"</(?:html|body)\b[^<>]*>", re.IGNORECASE)
_BLOCKS = {"p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "div", "blockquote", "dl"}
_TELLING = ("href", "data-findings", "data-says", "data-label", "aria-label", "title")
_SHOWN = 300


def without_passages(text: str) -> str:
    """The page with its quotes, but none of the text around them."""
    return _CONTEXT.sub("", text)


def page_faults(folder: Path, material: Material) -> list[str]:
    """Its words and where its links lead are compared. Its style and script are not."""
    if not (folder / PAGE).is_file():
        return []
    found = decode((folder / PAGE).read_bytes())
    version = _VERSION.search(found)
    if version is None:
        # The first release's page was the Markdown, converted as it stood.
        markdown = decode((folder / layout.DELIVERABLE).read_bytes())
        return _differences(markdown_reader().render(markdown), found)
    if int(version[1]) > FORMAT_VERSION:
        raise ArtifactError(f"{PAGE} was written by a later litmake. Upgrade to verify it.")
    due = page(material)
    faults = _differences(due if _CONTEXT.search(found) else without_passages(due), found)
    if faults and look_of("html") not in found:
        faults.append(f"{PAGE} names other templates than these, which may be why it differs")
    return faults


def _differences(expected: str, actual: str) -> list[str]:
    due, found = _lines(expected), _lines(actual)
    if due == found:
        return []
    faults = []
    for tag, a, b, c, d in SequenceMatcher(None, due, found).get_opcodes():
        if tag == "delete":
            faults += [f'"{shorten(line, _SHOWN)}": it is missing from {PAGE}' for line in due[a:b]]
        elif tag != "equal":
            lines = (_from_change(line, " ".join(due[a:b])) for line in found[c:d])
            faults += [f'"{line}": in {PAGE}, it is not what was built' for line in lines]
    return faults


def _from_change(line: str, due: str) -> str:
    """A paragraph may be long, so it is shown from the sentence in which it first differs."""
    at = next((at for at, pair in enumerate(zip(line, due, strict=False)) if len({*pair}) > 1), 0)
    start = max(line.rfind(". ", 0, at) + 1, at - _SHOWN // 2)
    return shorten(line[start:].strip(), _SHOWN)


def _lines(text: str) -> list[str]:
    """The words of each block, then what its attributes tell a reader."""
    whole = f"<html>{_END.sub('', text)}"  # a browser shows what follows the end; lxml drops it
    root = html.document_fromstring(whole.encode(), html.HTMLParser(encoding="utf-8"))
    told = [f"{name}={value}" for tag in root.iter("*") for name, value in _telling(tag)]
    words = "".join(piece for body in root.iter("body") for piece in _pieces(body))
    return [*filter(None, map(tidy, words.split("\0"))), *told]


def _telling(element: Any) -> list[tuple[str, str]]:
    return [(name, value) for name, value in element.items() if name in _TELLING]


def _pieces(element: Any) -> Iterator[str]:
    edge = "\0" if element.tag in _BLOCKS else " " * (element.tag in ("td", "th"))
    if isinstance(element.tag, str) and element.tag not in ("script", "style"):
        yield edge + (element.text or "")
        for child in element:
            yield from _pieces(child)
    yield edge + (element.tail or "")
