"""Reading any manuscript."""

from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from litmake.factcheck.drafts import docx, latex, markdown
from litmake.factcheck.drafts.marks import RESERVED
from litmake.factcheck.drafts.statements import Statement
from litmake.records.errors import InputError, UnreadableError
from litmake.text.decode import decode

MAX_TEXT_BYTES = 5_000_000
MAX_FILES = 500

_MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd", ".txt")
_LATEX = (".tex", ".ltx", ".latex")


def read_draft(path: Path, notes: list[str]) -> list[Statement]:
    """Its cited sentences, in order. What could not be read is added to `notes`."""
    found = list(_read(path, path.parent, {path.resolve()}, notes))
    if not found:
        raise InputError(
            f"{path} has no citations to check. Cite the library's keys as [@key] or "
            r"\cite{key}, or a DOI as [@{10.1000/xyz}]." + "".join(f" {note}" for note in notes)
        )
    return found


def _read(path: Path, root: Path, seen: set[Path], notes: list[str]) -> Iterator[Statement]:
    try:
        items = _items(path)
    except UnreadableError as error:
        raise InputError(f"{path} cannot be checked: {error}.") from None
    for item in items:
        if isinstance(item, Statement):
            yield item._replace(file=str(path))
            continue
        other = root / (item.name if item.name.endswith(_LATEX) else f"{item.name}.tex")
        if not other.is_file():
            notes.append(f"{path}:{item.line}: {other} does not exist, and was not checked.")
        elif other.resolve() not in seen:
            seen.add(other.resolve())
            if len(seen) > MAX_FILES:
                raise InputError(f"{path} takes in over {MAX_FILES} files. Check it in parts.")
            yield from _read(other, root, seen, notes)


def _items(path: Path) -> list[Statement | latex.Input]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise UnreadableError("it is a folder" if path.is_dir() else "there is no such file")
    if suffix not in (*_MARKDOWN, *_LATEX, ".docx"):
        raise UnreadableError(
            "its format is unknown; save it as Markdown (.md), LaTeX (.tex) or Word (.docx)"
        )
    if suffix == ".docx":
        return [*docx.read(path.read_bytes())]
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UnreadableError(f"it is over {MAX_TEXT_BYTES // 10**6} MB; check it in parts")
    text = normalize("NFC", RESERVED.sub("", decode(path.read_bytes())))
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise UnreadableError(f"it is named {suffix}, but is not plain text")
    return latex.read(text) if suffix in _LATEX else [*markdown.read(text)]
