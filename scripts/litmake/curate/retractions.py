"""Whether a work stands, from the notices about it and its own marks."""

import re
from typing import NamedTuple

from litmake.curate.notices import look_up_keys
from litmake.matching.titles import says_retracted
from litmake.records.library import Record
from litmake.records.notices import Notice
from litmake.records.sources import Retraction
from litmake.records.works import Notices

_NOTICE_TITLE = re.compile(
    r"^\W*(?:retraction(?: not(?:e|ice))?(?: to| for)?\s*(?::|$)|retraction not(?:e|ice)\b"
    r"|(?:notice|statement) of retraction|(?:editorial )?expression of concern)",
    re.IGNORECASE,
)


class Status(NamedTuple):
    retraction: Retraction
    reason: str = ""
    notice: Notice | None = None


def is_notice(record: Record) -> bool:
    return "notice" in record.custom.marks or bool(_NOTICE_TITLE.search(record.title))


def status_of(record: Record, listed: Notices, retracted_dois: set[str]) -> Status:
    """`retracted_dois` are those that notices in the library itself retract."""
    rows = listed.notices.get(record.id, [])
    reinstated = max((row.date for row in rows if row.nature == "reinstatement"), default=None)
    standing = [row for row in rows if reinstated is None or row.date > reinstated]
    for row in standing:
        if row.nature == "retraction":
            return Status("retracted", f"{row.source}: {row.reason or 'retracted'}", row)
    if "retracted" in record.custom.marks or says_retracted(record.title):
        return Status("retracted", "its own record marks it as retracted or withdrawn")
    if not retracted_dois.isdisjoint([record.doi, *record.custom.version_dois]):
        return Status("retracted", "a notice in the library retracts it")
    if "concern" in record.custom.marks or any(row.nature == "concern" for row in standing):
        return Status("concern")
    looked_up = (listed.checked and look_up_keys(record)) or record.id in listed.answered
    return Status("clean" if looked_up else "unchecked")
