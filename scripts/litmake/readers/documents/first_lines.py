"""Metadata that is plain to see at the top of a text."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from litmake.readers.documents.byline import names_in
from litmake.readers.documents.cues import is_cue
from litmake.readers.documents.front_matter import csl_fields
from litmake.readers.documents.parts import is_usual_heading
from litmake.text.dois import find_dois
from litmake.text.normalise import tidy

_LABELLED = re.compile(r"(title|authors?|year|date|published|journal|doi|pmid|url) ?: ?(.+)", re.I)
_ONLY_DOI = re.compile(r"(?:doi:? ?|https?://(?:dx\.)?doi\.org/)?10\.\S+", re.IGNORECASE)
_ONLY_DATE = re.compile(
    r"(?:\d{1,2} )?(?:[A-Z][a-z]{2,8} )?(?:\d{1,2}, )?((?:19|20)\d\d)[\d-]{0,6}"
)
_LINES = 12
_LONGEST_TITLE = 300


def opening_fields(lines: Iterable[str]) -> dict[str, Any]:
    """CSL fields from labelled lines, and from a title with names, a date or a DOI under it."""
    labelled: dict[str, str] = {}
    seen: dict[str, Any] = {}
    filled = (text for line in lines if (text := tidy(line)) and not is_cue("genre", text[:80]))
    for index, line in enumerate(islice(filled, _LINES)):
        if is_usual_heading(line[:80]):
            break
        if match := _LABELLED.fullmatch(line):
            labelled.setdefault(match[1].lower().replace("published", "date"), match[2])
        elif _ONLY_DOI.fullmatch(line):
            seen.setdefault("DOI", next(iter(find_dois(line)), ""))
        elif match := _ONLY_DATE.fullmatch(line):
            seen.setdefault("issued", {"raw": match[1]})
        elif index == 0 and len(line) <= _LONGEST_TITLE and line[-1] not in ".,;:":
            seen["title"] = line
        elif index == 1 and "title" in seen:
            seen["author"] = [name.model_dump() for name in names_in(line)]
    return seen | csl_fields(labelled)
