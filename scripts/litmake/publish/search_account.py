"""The online search, as a reviewer would ask to see it."""

from itertools import groupby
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


def intake(edition: Edition, works: int) -> str:
    own, distinct = edition.records_read - edition.records_found, count(works, "distinct work")
    if not services_searched(edition):
        return f"The library gave {count(own, 'record')} of {distinct}."
    library = f" and the library {own:,}, in all" if own else ""
    return f"The search gave {count(edition.records_found, 'record')}{library} of {distinct}."


def coverage(edition: Edition) -> list[str]:
    """The limitations that come from how sources were sought."""
    if not services_searched(edition):
        return ["Only the library was searched, so anything outside it is missing.", *edition.gaps]
    thin = [u.name for u in edition.units if edition.stopped[u.id]["search"].startswith("not ")]
    return [
        "Only the best-ranked results of each query were screened, so this is not a systematic "
        f"search. {edition.method.recency}",
        *([f"Units whose search ended before it was saturated: {listing(thin)}."] if thin else []),
        *edition.gaps,
    ]


def queries(edition: Edition) -> list[str]:
    """Blocks with a table of each unit's queries."""
    if not services_searched(edition):
        return []
    blocks = [
        "Results are the records that a service returned, of those that it says match. Kept are "
        "the works among them that are about the question and speak to the unit. The run's "
        "`discovery/` folder has each query in its service's own syntax."
    ]
    for unit in edition.units:
        own = (s for s in edition.searches if s.unit == unit.id and s.words)
        rows = [_row(list(same)) for _, same in groupby(own, lambda s: (s.aim, s.words))]
        stops = " ".join(
            f"{what.title()}: {why}." for what, why in edition.stopped[unit.id].items()
        )
        blocks += [f"**{md.escape(unit.name)}.** {md.escape(stops)}"]
        blocks += [md.table(["Pass", "Query", "Date", "Results", "Kept"], rows)]
    return blocks


def _row(same: list[Search]) -> list[str]:
    """One query, as it went to each service."""
    results = (
        f"{s.service} {s.failure}" if s.failure else f"{s.service} {s.returned:,} of {s.matches:,}"
        for s in same
    )
    cells = (
        f"{same[0].pass_name.replace('_', ' ')}: {same[0].aim}",
        same[0].words,
        ", ".join(sorted({search.date for search in same} - {""})),
        "; ".join(results),
        str(len({hit for search in same for hit in search.hits})),
    )
    return [md.escape(cell) for cell in cells]
