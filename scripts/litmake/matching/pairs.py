"""Whether two citations are of one work."""

from enum import IntEnum
from typing import NamedTuple

from litmake.matching.citations import Citation, same_authors, same_pages, same_venue
from litmake.matching.titles import Likeness, likeness, numbers_differ

PREPRINT_YEARS = range(-1, 5)
"""How long after its preprint a work may appear."""


class Grounds(IntEnum):
    """What a join rests on. Stronger grounds are acted on first."""

    USER = 0
    TEXT = 1
    CITATION = 2
    ATTACHMENT = 3
    PARTIAL = 4
    """All that both records state agrees, but the same could be true of a third work."""
    DOUBT = 5
    """Not joined; worth a look."""


class Verdict(NamedTuple):
    grounds: Grounds
    reason: str


def compare(a: Citation, b: Citation) -> Verdict | None:
    """Why two citations are, or may be, of one work; None if nothing suggests it."""
    if a.title.role != b.title.role and a.title.letters and b.title.letters:
        return None
    if _linked(a, b):
        return Verdict(Grounds.CITATION, "one record names the other as a version of itself")
    if not (a.title.letters and b.title.letters):
        shared = _shared_identifier(a, b)
        return Verdict(Grounds.PARTIAL, f"same {shared}") if shared else None
    titles = likeness(a.title, b.title)
    if objection := _objection(a, b, titles):
        return _doubt(a, b, titles, objection)
    if shared := _shared_identifier(a, b):
        return _by_identifier(a, b, titles, shared)
    if a.preprint != b.preprint:
        return _by_version(a, b, titles)
    if _same_place(a, b):
        return _by_place(a, b, titles)
    return _by_title(a, b, titles)


def conflict(a: Citation, b: Citation) -> str:
    """Why two citations cannot be of one work, whatever a third has in common with both."""
    if _linked(a, b):
        return ""
    if not (a.title.letters and b.title.letters):
        return "different DOIs" if _dois_differ(a, b) and a.preprint == b.preprint else ""
    if a.title.role != b.title.role:
        return f"one is a {a.title.role or b.title.role}"
    return _objection(a, b, likeness(a.title, b.title))


def _objection(a: Citation, b: Citation, titles: Likeness) -> str:
    if a.title.part and b.title.part and a.title.part != b.title.part:
        return "different parts"
    if titles == Likeness.UNLIKE:
        return "unlike titles"
    if titles < Likeness.SAME and numbers_differ(a.title, b.title) and not _same_span(a, b):
        return "different numbers in the titles"
    identified = _shared_identifier(a, b)
    if same_authors(a, b) is False:
        settled = _same_span(a, b) or (identified and (a.guessed or b.guessed))
        if not (settled and titles >= Likeness.EXTENDED and a.title.distinctive):
            return "different authors"
    if identified and (titles == Likeness.SAME and a.title.distinctive):
        return ""
    return "" if a.preprint != b.preprint else _other_place(a, b, bool(identified))


def _other_place(a: Citation, b: Citation, identified: bool) -> str:
    """What shows that two citations were published in different places."""
    if _dois_differ(a, b) and not (_same_span(a, b) and same_venue(a.venue, b.venue)):
        return "different DOIs"
    fixed = identified or _same_place(a, b)
    leeway = 1 if fixed or a.guessed or b.guessed or a.preprint else 0
    if a.year and b.year and abs(a.year - b.year) > leeway:
        return "different years"
    if not fixed and same_venue(a.venue, b.venue) is False:
        return "different venues"
    if a.volume and b.volume and a.volume != b.volume and not _same_span(a, b):
        return "different volumes"
    if same_pages(a, b) is False:
        return "different pages"
    if not a.title.distinctive and a.issue and b.issue and a.issue != b.issue:
        return "" if _same_span(a, b) and a.pages[0] > 9 else "different issues"
    return ""


def _by_identifier(a: Citation, b: Citation, titles: Likeness, shared: str) -> Verdict | None:
    if titles == Likeness.SAME:
        return Verdict(Grounds.CITATION, f"same {shared} and title")
    # The abstracts of one supplement share a DOI, and one team's may differ by a word.
    if _same_span(a, b) or (titles == Likeness.EXTENDED and same_pages(a, b)):
        return Verdict(Grounds.CITATION, f"same {shared} and pages, and similar titles")
    if titles == Likeness.EXTENDED or (
        titles == Likeness.ALIKE and not (a.supplement or b.supplement) and not _one_page(a, b)
    ):
        return Verdict(Grounds.PARTIAL, f"same {shared}, and similar titles")
    return _doubt(a, b, titles, "the titles differ")


def _by_version(a: Citation, b: Citation, titles: Likeness) -> Verdict | None:
    preprint, other = (a, b) if a.preprint else (b, a)
    in_time = not (a.year and b.year) or other.year - preprint.year in PREPRINT_YEARS
    if titles < Likeness.ALIKE or not (a.title.distinctive and in_time) or other.supplement:
        return None
    if titles == Likeness.SAME:
        bare = not (other.venue or other.doi)
        reason = "same title" if bare else "a preprint and its published version"
        return Verdict(Grounds.PARTIAL, reason)
    if same_authors(a, b):
        return Verdict(Grounds.DOUBT, "may be a preprint and its published version, retitled")
    return None


def _by_place(a: Citation, b: Citation, titles: Likeness) -> Verdict | None:
    if titles == Likeness.SAME:
        return Verdict(Grounds.CITATION, "same title, volume and first page")
    # Several abstracts or letters fit on one page, but only one article on a run of pages.
    if _same_span(a, b):
        enough = Likeness.RELATED if same_authors(a, b) or same_venue(a.venue, b.venue) else None
    else:
        enough = Likeness.EXTENDED if same_authors(a, b) else None
    if enough and titles >= enough:
        return Verdict(Grounds.CITATION, "same volume and pages, and similar titles")
    return _doubt(a, b, titles, "the titles differ")


def _by_title(a: Citation, b: Citation, titles: Likeness) -> Verdict | None:
    authors = same_authors(a, b)
    dated = bool(a.year and b.year)
    if titles < Likeness.SAME:
        return _doubt(a, b, titles, "the titles differ") if authors else None
    if a.title.distinctive and b.title.distinctive:
        if authors and dated and same_venue(a.venue, b.venue) and a.volume and b.volume:
            return Verdict(Grounds.CITATION, "same title, authors, year, venue and volume")
        return Verdict(Grounds.PARTIAL, "same title, and nothing else differs")
    if authors and dated:
        return Verdict(Grounds.PARTIAL, "same title, authors and year")
    return None


def _doubt(a: Citation, b: Citation, titles: Likeness, objection: str) -> Verdict | None:
    """Pairs that were nearly joined. Plainly distinct works are not worth a person's time."""
    shared = _shared_identifier(a, b)
    if shared and a.guessed != b.guessed:
        return Verdict(Grounds.DOUBT, f"same {shared}, but {objection}")
    if titles < Likeness.ALIKE or not a.title.distinctive or same_authors(a, b) is False:
        return None
    if objection in ("different parts", "different numbers in the titles"):
        return None
    signs_apart = [
        _dois_differ(a, b),
        abs(a.year - b.year) > 1 and bool(a.year and b.year),
        same_venue(a.venue, b.venue) is False and not _same_place(a, b),
        bool(a.volume and b.volume) and a.volume != b.volume,
        same_pages(a, b) is False,
        titles < Likeness.SAME,
    ]
    if sum(signs_apart) > 1:
        return None
    opening = "same title" if titles == Likeness.SAME else "alike in all else"
    return Verdict(Grounds.DOUBT, f"{opening}, but {objection}")


def _linked(a: Citation, b: Citation) -> bool:
    return a.doi in b.version_dois or b.doi in a.version_dois


def _shared_identifier(a: Citation, b: Citation) -> str:
    if a.doi and a.doi == b.doi:
        return "DOI"
    return "PubMed id" if a.pmid and a.pmid == b.pmid else ""


def _dois_differ(a: Citation, b: Citation) -> bool:
    return bool(a.doi and b.doi) and a.doi != b.doi


def _one_page(a: Citation, b: Citation) -> bool:
    return any(c.pages and c.pages[1] - c.pages[0] < 2 for c in (a, b))


def _same_place(a: Citation, b: Citation) -> bool:
    """One volume and first page, or one run of pages. Venues go by too many names to ask more."""
    if a.volume and a.volume == b.volume and same_pages(a, b):
        return a.pages[0] > 1 or same_venue(a.venue, b.venue) is not False
    return _same_span(a, b)


def _same_span(a: Citation, b: Citation) -> bool:
    """One run of three or more pages, in one volume or in one venue's year."""
    if not a.pages or a.pages != b.pages or _one_page(a, b) or a.pages[0] == 1:
        return False
    if a.volume and a.volume == b.volume:
        return True
    return a.year == b.year and bool(same_venue(a.venue, b.venue))
