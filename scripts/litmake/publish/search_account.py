"""The online search, as a reviewer would ask to see it."""

from typing import Any

from litmake.records.briefs import Online
from litmake.records.edition import Edition
from litmake.records.online import Completed, Fetched, Found
from litmake.records.searches import Search
from litmake.records.works import Notices
from litmake.store import layout
from litmake.store.job import Job
from litmake.text import markdown as md
from litmake.text.wording import count, listing


def online_account(brief: Online, job: Job) -> dict[str, Any]:
    """The fields of the edition that the online steps fill."""
    if not brief.online:
        return {}
    logs = job.load_each(layout.FOUND, Found, brief.searched)
    gaps = [
        *(line for log in logs for line in log.limitations),
        *job.load(layout.COMPLETED, Completed).limitations,
        *job.load(layout.NOTICES, Notices).limitations,
        *job.load(layout.FETCHED, Fetched).limitations,
    ]
    return {
        "stopped": {unit: log.stopped for unit, log in zip(brief.searched, logs, strict=True)},
        "gaps": list(dict.fromkeys(gaps)),
        "records_found": len({record.id for log in logs for record in log.records}),
    }


def services_searched(edition: Edition) -> list[str]:
    return list(dict.fromkeys(search.service for search in edition.searches if search.date))


def origin(edition: Edition) -> str:
    """Ends the sentence "It draws on 9 sources"."""
    if not (services := services_searched(edition)):
        return "from your library; no database was searched"
    library = " and your library" if edition.records_read > edition.records_found else ""
    return f"from a search of {listing(services)}{library}"


def intake(edition: Edition) -> str:
    """Starts the sentence "... of 9 distinct works"."""
    own = f"The library gave {count(edition.records_read - edition.records_found, 'record')}"
    if not services_searched(edition):
        return own
    return f"{own} and the online search {edition.records_found:,}, together"


def coverage(edition: Edition) -> list[str]:
    """The limitations that come from how sources were sought."""
    if not services_searched(edition):
        return ["Only the library was searched, so anything outside it is missing.", *edition.gaps]
    return [
        "Only the best-ranked results of each query were screened, so this is not a systematic "
        f"search. {edition.method.recency}",
        *edition.gaps,
    ]


def queries(edition: Edition) -> list[str]:
    """Blocks with a table of each unit's queries."""
    if not services_searched(edition):
        return []
    blocks = [
        "Matches are by the service's own count. Kept are the returned works that are about the "
        "question and speak to the unit; one work may be kept by several queries."
    ]
    headers = ["Pass", "Service", "Date", "Query", "Matches", "Returned", "Kept"]
    for unit in edition.units:
        own = [s for s in edition.searches if s.unit == unit.id and s.service != "library"]
        stops = " ".join(
            f"Why the {what} stopped: {why}." for what, why in edition.stopped[unit.id].items()
        )
        blocks += [f"**{md.escape(unit.name)}.** {md.escape(stops)}"]
        blocks += [md.table(headers, map(_row, own))]
    return blocks


def _row(search: Search) -> list[str]:
    query = search.query or f"No answer: it {search.failure}"
    looked_for = f"{search.pass_name.replace('_', ' ')}: {search.aim}"
    return [*map(md.escape, (looked_for, search.service, search.date, query, *search.counts))]
