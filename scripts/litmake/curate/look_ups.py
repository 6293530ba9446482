"""Asking Crossref and OpenAlex whether works stand. A failed look-up is never a clean one."""

from litmake.matching.titles import says_retracted
from litmake.records.errors import BlockedError
from litmake.records.library import Record
from litmake.records.notices import Notice
from litmake.records.works import Notices
from litmake.services.errors import CallError
from litmake.services.query import Standing
from litmake.services.services import Services
from litmake.text.wording import count


def dois_of(record: Record) -> list[str]:
    return [doi for doi in (record.doi, *record.custom.version_dois) if doi]


def look_up(records: list[Record], services: Services, found: Notices) -> None:
    """Adds to `found`. Crossref can cover for OpenAlex, whose flag misses some retractions."""
    standings = _ask_crossref({doi for record in records for doi in dois_of(record)}, services)
    versions = {
        record.id: {
            *dois_of(record),
            *(
                d
                for own in dois_of(record)
                if own in standings
                for d in dois_of(standings[own].record)
            ),
        }
        for record in records
    }
    dois = {doi for own in versions.values() for doi in own}
    standings |= _ask_crossref(dois - {d for record in records for d in dois_of(record)}, services)
    found.services, flagged = [services.crossref.name], {}
    try:
        flagged = services.openalex.by_doi(sorted(dois))
        found.services.append(services.openalex.name)
    except CallError as error:
        found.limitations.append(
            f"{error.service} {error.reason}, so only Crossref was asked about retractions."
        )
    for record in records:
        own = sorted(versions[record.id])
        notices = [n for doi in own if doi in standings for n in _notices(standings[doi])]
        notices += [
            Notice(doi=doi, nature="retraction", source=services.openalex.name)
            for doi in own
            if doi in flagged and "retracted" in flagged[doi].custom.marks
        ]
        if notices:
            found.notices.setdefault(record.id, []).extend(notices)
        if any(doi in standings or doi in flagged for doi in dois_of(record)):
            found.answered.append(record.id)
        if record.doi in standings and "notice" in standings[record.doi].record.custom.marks:
            found.are_notices.append(record.id)


def _notices(standing: Standing) -> list[Notice]:
    """A publisher may mark the title and file no notice."""
    record, notices = standing.record, list(standing.notices)
    if says_retracted(record.title) and not any(n.nature == "retraction" for n in notices):
        notices.append(Notice(doi=record.doi, nature="retraction"))
    return [notice.model_copy(update={"source": "Crossref"}) for notice in notices]


def _ask_crossref(dois: set[str], services: Services) -> dict[str, Standing]:
    try:
        return services.crossref.look_up(sorted(dois))
    except CallError as error:
        raise BlockedError(
            f"HALT: gate C retraction failed: {count(len(dois), 'DOI')} could not be looked up; "
            f"0 may go unchecked.\n  {error}"
        ) from None
