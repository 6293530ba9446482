"""The Retraction Watch database, as Crossref publishes it in CSV."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from litmake.readers.exports.draft import parse_pmid
from litmake.records.errors import InputError
from litmake.records.notices import Nature, Notice
from litmake.text.decode import decode
from litmake.text.dois import normalise_doi
from litmake.text.normalise import squash, tidy

_NATURES: dict[str, Nature] = {
    "retraction": "retraction",
    "expressionofconcern": "concern",
    "correction": "correction",
    "reinstatement": "reinstatement",
}
_CURE = "download retraction_watch.csv again from gitlab.com/crossref/retraction-watch-data"


def read_notices(path: Path) -> Iterator[Notice]:
    """Raises `InputError` at any damage, since a row that is lost would pass a retracted work."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}); {_CURE}") from None
    rows = csv.reader(io.StringIO(text), strict=True)
    line = 1
    try:
        header = [squash(cell) for cell in next(rows, [])]
        if not {"originalpaperdoi", "retractionnature"} <= set(header):
            raise InputError(
                f"{path}, line 1: it has no columns OriginalPaperDOI and RetractionNature; {_CURE}"
            )
        line = rows.line_num + 1
        for cells in rows:
            line = rows.line_num + 1
            if any(cells):
                yield _notice(dict(zip(header, cells, strict=False)))
    except csv.Error:
        raise InputError(f"{path}, line {line}: a quotation mark never closes; {_CURE}") from None


def _notice(row: dict[str, str]) -> Notice:
    date = re.match(r"(\d+)/(\d+)/(\d{4})", row.get("retractiondate", ""))
    return Notice(
        doi=normalise_doi(row.get("originalpaperdoi", "")),
        pmid=parse_pmid(row.get("originalpaperpubmedid", "")),
        title=tidy(row.get("title", "")),
        notice_doi=normalise_doi(row.get("retractiondoi", "")),
        nature=_NATURES.get(squash(row.get("retractionnature", "")), "other"),
        date=f"{date[3]}-{date[1]:0>2}-{date[2]:0>2}" if date else "",
        reason="; ".join(filter(None, (r.strip("+ ") for r in row.get("reason", "").split(";")))),
    )
