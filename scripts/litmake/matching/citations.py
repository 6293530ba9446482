"""The fields of a record in the form in which they are compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from litmake.matching.titles import Title, read_title
from litmake.matching.versions import is_preprint
from litmake.records.library import Record
from litmake.text.dois import normalise_doi
from litmake.text.normalise import fold

MAX_FIELD = 300
"""Characters of a venue, a name or a page range that are compared."""
MAX_AUTHORS = 30

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NUMBER = re.compile(r"\d+")
_NO_NAME = frozenset(
    {"van", "von", "der", "den", "de", "del", "da", "di", "la", "el", "al", "et", "jr", "and"}
    | {"the", "of", "for", "group", "study", "anonymous", "anon", "unknown", "others"}
)
_NO_VENUE = frozenset(
    {"the", "of", "and", "for", "in", "on", "de", "la", "des", "di", "fur", "und", "et", "amp"}
)
_VENUE_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_VENUE_BREAK = re.compile(r"\s*[:=/]\s*|\. (?=\w+ \w+ \w)| - ")
_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_PAGES = re.compile(r"(\d{1,9})[a-z]?(?:\s*[-–—‐]+\s*[a-z]{0,3}(\d{1,9}))?")
_SUPPLEMENT = re.compile(r"suppl|abstract", re.IGNORECASE)


class Citation(NamedTuple):
    title: Title
    surnames: tuple[str, ...]
    """The words of the authors' surnames, in order."""
    names: frozenset[str]
    """Given names too, since databases swap them with surnames."""
    year: int
    venue: str
    volume: str
    issue: str
    pages: tuple[int, ...]
    """First and last, or empty."""
    doi: str
    version_dois: frozenset[str]
    pmid: str
    preprint: bool
    supplement: bool
    guessed: bool


def is_guessed(record: Record) -> bool:
    """Read from the face of a document. JATS states its metadata, as an export does."""
    return bool(record.custom.text) and not record.file.lower().endswith((".xml", ".nxml"))


def read_citation(record: Record) -> Citation:
    title = read_title(record.title)
    if "notice" in record.custom.marks:
        title = title._replace(role="retraction notice")
    authors = record.author[:MAX_AUTHORS]
    surnames = _name_words(" ".join(name.surname[:MAX_FIELD] for name in authors))
    given = _name_words(" ".join(name.given[:MAX_FIELD] for name in authors))
    labels = " ".join([record.volume, record.issue, *record.custom.publication_types])
    return Citation(
        title=title,
        surnames=surnames,
        names=frozenset(surnames + given),
        year=record.year or 0,
        venue=fold(record.container_title[:MAX_FIELD]).strip(),
        volume=_first_number(record.volume),
        issue=_first_number(record.issue),
        pages=_pages(record.page),
        doi=normalise_doi(record.doi),
        version_dois=frozenset(filter(None, map(normalise_doi, record.custom.version_dois))),
        pmid=record.pmid.strip(),
        preprint=is_preprint(record),
        supplement=bool(_SUPPLEMENT.search(labels)),
        guessed=is_guessed(record),
    )


def same_authors(a: Citation, b: Citation) -> bool | None:
    """Whether either's first author is among the other's authors; None if one names nobody."""
    if not (a.surnames and b.surnames):
        return None
    if a.surnames[0] in b.names or b.surnames[0] in a.names:
        return True
    if fuzz.ratio(a.surnames[0], b.surnames[0]) >= 82:
        return True
    shared = len(set(a.surnames) & set(b.surnames))
    return shared >= 2 and 2 * shared >= min(len(a.surnames), len(b.surnames))


def same_pages(a: Citation, b: Citation) -> bool | None:
    """Whether both start on one page; None where that shows nothing either way."""
    if not (a.pages and b.pages):
        return None
    if a.pages[0] == b.pages[0]:
        return True
    early, late = sorted((a.pages, b.pages))
    overlap = late[0] < early[1] or late[1] == early[1]
    article_number = early[0] == 1 and early[1] > 1 and late[0] == late[1]
    return None if overlap or article_number else False


@lru_cache(maxsize=4096)
def same_venue(a: str, b: str) -> bool | None:
    """Whether two names are one venue's, abbreviated or with a subtitle; None if one is blank."""
    ours, theirs = _venue_names(a), _venue_names(b)
    if not (ours and theirs):
        return None
    return any(_abbreviates(x, y) or _abbreviates(y, x) for x in ours for y in theirs[:1]) or any(
        _abbreviates(ours[0], y) or _abbreviates(y, ours[0]) for y in theirs[1:]
    )


def _venue_names(venue: str) -> list[list[str]]:
    """The whole name, then each of the names that it is made of."""
    bare = _VENUE_NOTE.sub(" ", venue)
    names = (re.findall(r"[^\W\d_]+", name) for name in [bare, *_VENUE_BREAK.split(bare)])
    kept = ([word for word in name if word not in _NO_VENUE] for name in names)
    return [name for name in kept if name]


def _abbreviates(short: list[str], long: list[str]) -> bool:
    if "".join(short) == "".join(long):
        return True
    if len(short) == 1:
        if len(long) > 2:
            return short[0] == "".join(word[0] for word in long)
        if len(short[0]) > 5:
            return False  # One-word names are not abbreviated: "Diabetes", "Diabetologia".
    return len(short) == len(long) and all(
        _contracts(x, y) or _contracts(y, x) for x, y in zip(short, long, strict=True)
    )


def _contracts(short: str, long: str) -> bool:
    """ "natl" for "national"."""
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)


def _name_words(names: str) -> tuple[str, ...]:
    bare = fold(names).replace("'", "").replace("’", "")
    return tuple(word for word in _LETTERS.findall(bare) if word not in _NO_NAME)


def _first_number(text: str) -> str:
    found = _NUMBER.search(text)
    return found[0].lstrip("0") if found else ""


def _pages(text: str) -> tuple[int, ...]:
    """ "221-8" is 221 to 228. A range that a spreadsheet turned into a date is unknown."""
    text = text[:MAX_FIELD].lower()
    found = _PAGES.search(text)
    if not found or _MONTH.search(text):
        return ()
    first, last = found[1], found[2] or found[1]
    last = first[: max(0, len(first) - len(last))] + last
    return int(first), max(int(first), int(last))
