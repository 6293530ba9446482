"""Checking a finished run again, with no network and no model."""

from difflib import SequenceMatcher
from pathlib import Path

from litmake.publish.faults import evidence_faults
from litmake.publish.formats.page_check import page_faults
from litmake.publish.material import Material
from litmake.publish.report import render
from litmake.records.documents import CitedSentences
from litmake.records.errors import InputError
from litmake.store import layout
from litmake.store.artifacts import load
from litmake.store.shelves import Store
from litmake.text.decode import decode
from litmake.text.sentences import split_sentences

__all__ = ["evidence_faults", "verify"]


def verify(folder: Path, store: Store | None = None) -> tuple[list[str], int]:
    """What fails, and how many cited sentences were checked."""
    if not (folder / layout.DELIVERABLE).is_file():
        raise InputError(f"{folder} has no {layout.DELIVERABLE}, so it is not a finished run.")
    material = Material.of(folder, store)
    if faults := evidence_faults(material):
        return faults, 0
    rendered = render(material)
    faults = _differences(rendered.text, decode((folder / layout.DELIVERABLE).read_bytes()))
    listed = load(folder / layout.EVIDENCE, CitedSentences).sentences
    odd = [s for s in (*listed, *rendered.sentences) if (s in listed) != (s in rendered.sentences)]
    faults += [f'"{s.text}": {layout.EVIDENCE} does not agree with the report' for s in odd]
    return faults or page_faults(folder, material), len(rendered.sentences)


def _differences(expected: str, actual: str) -> list[str]:
    due, found = (
        [sentence for line in text.splitlines() for sentence in split_sentences(line)]
        for text in (expected, actual)
    )
    faults = []
    for tag, a, b, c, d in SequenceMatcher(None, due, found, autojunk=False).get_opcodes():
        if tag == "delete":
            faults += [f'"{sentence}": it is missing from the deliverable' for sentence in due[a:b]]
        elif tag != "equal":
            should = f'; the evidence gives "{" ".join(due[a:b])}"' if tag == "replace" else ""
            faults += [f'"{sentence}": it is not what was built{should}' for sentence in found[c:d]]
    return faults
