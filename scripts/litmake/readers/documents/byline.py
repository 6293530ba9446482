"""Authors' names as they are printed under a title."""

import re

from litmake.readers.documents.cues import has_cue
from litmake.readers.documents.inline import RAISED_MARKS
from litmake.records.csl import Name
from litmake.text.names import parse_names

_ASIDE = re.compile(r"\([^()]*\)|\S+@\S+|^(?:by|author\(s\)|authors?)(?:\b|:):?", re.IGNORECASE)
_MARK = re.compile(rf"(?:[^\w\s.,;&'’‐-]|[\d{RAISED_MARKS}_]|(?<= )[a-h](?=,|$))+")
_BETWEEN = re.compile(r"[,;&]|\b(?:and|AND|und)\b")
_DEGREE = re.compile(
    r"(?:[A-Z]{2,6}|[A-Z][a-z]?[A-Z][a-z]{0,3}|PharmD|DrPH|Prof|Dr|Jr|Sr|et al|[a-z]"
    r"|(?:Senior |Student )?Member|Fellow)"
)
_PARTICLES = {
    "al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "e",
    "el", "la", "le", "ten", "ter", "van", "von", "y",
}  # fmt: skip
_SHOUTED = re.compile(r"\b[A-ZÀ-Þ]{4,}\b")
_LONGEST = 3000


def names_in(line: str) -> list[Name]:
    """The names that a line starts with, or none if it is no list of names."""
    pieces = _BETWEEN.split(_MARK.sub(",", _ASIDE.sub(",", line[:_LONGEST])))
    names = []
    for piece in (" ".join(piece.split()).strip(" .") for piece in pieces):
        if piece and not _DEGREE.fullmatch(piece.replace(".", "")):
            if not _is_name(piece):
                break
            cased = piece.title() if piece.isupper() else piece
            names += parse_names(_SHOUTED.sub(lambda word: word[0].title(), cased))
    return names


def _is_name(text: str) -> bool:
    words = text.split()
    capitalised = (
        word[0].isupper() or word in _PARTICLES or word[:2] in ("d'", "d’") for word in words
    )
    small = {"of", "the", "in", "for", "on", "with", "from"}
    return (
        2 <= len(words) <= 6
        and all(capitalised)
        and small.isdisjoint(text.lower().split())
        and not has_cue("institution", text)
    )
