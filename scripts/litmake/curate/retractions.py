"""Whether a work stands, from the notices about it and its own marks."""

import re
from typing import NamedTuple

from litmake.curate.notices import look_up_keys
from litmake.matching.titles import read_title, says_retracted
from litmake.records.library import Record
from litmake.records.notices import Notice
from litmake.records.sources import Retraction
from litmake.records.works import Notices

_NOTICE_TITLE = re.compile(
    r"^\W*(?:retraction(?: not(?:e|ice))?(?: to| for)?\s*(?::|$)|retraction not(?:e|ice)\b"
    r"|(?:notice|statement) of retraction|(?:editorial )?expression of concern)",
    re.IGNORECASE,
)
_NAMES_A_TITLE = re.compile(
    r"\W*(?:(?:notice|statement) of )?retraction(?: not(?:e|ice))?(?: to| for| of)?\s*[:\"“‘]"
    r"(.{1,600}?)(?:\((?:retraction of|vol) .*)?$",
    re.IGNORECASE,
)


class Status(NamedTuple):
    retraction: Retraction
    reason: str = ""
    notice: Notice | None = None


def is_notice(record: Record) -> bool:
    return "notice" in record.custom.marks or bool(_NOTICE_TITLE.search(record.title))


def retracted_by_notices(records: list[Record]) -> set[str]:
    """The DOIs that notices give. Most give only a title: then the ids of the works with it."""
    named = {doi for record in records for doi in record.custom.about_dois}
    years = {
        title.letters: record.year
        for record in records
        if not record.custom.about_dois
        and (wording := _NAMES_A_TITLE.match(record.title))
        and (title := read_title(wording[1])).distinctive
    }
    for record in records if years else []:
        letters = read_title(record.title).letters
        # A later work of that title is the corrected one, published again.
        if letters in years and (record.year or 0) <= (years[letters] or record.year or 0):
            named.add(record.id)
    return named


def status_of(record: Record, listed: Notices, named: set[str]) -> Status:
    """`named` is what notices in the library itself retract."""
    rows = listed.notices.get(record.id, [])
    reinstated = max((row.date for row in rows if row.nature == "reinstatement"), default=None)
    standing = [row for row in rows if reinstated is None or row.date > reinstated]
    for row in standing:
        if row.nature == "retraction":
            return Status("retracted", f"{row.source}: {row.reason or 'retracted'}", row)
    if "retracted" in record.custom.marks or says_retracted(record.title):
        return Status("retracted", "its own record marks it as retracted or withdrawn")
    if not named.isdisjoint([record.id, *record.dois]):
        return Status("retracted", "a notice in the library retracts it")
    if "concern" in record.custom.marks or any(row.nature == "concern" for row in standing):
        return Status("concern")
    looked_up = (listed.checked and look_up_keys(record)) or record.id in listed.answered
    return Status("clean" if looked_up else "unchecked")
