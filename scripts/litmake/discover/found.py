"""The units' online searches, in terms of the works that de-duplication made of their records."""

from litmake.records.online import Found
from litmake.records.screening import Verdict
from litmake.records.searches import Search
from litmake.records.works import Work


def online_verdicts(works: list[Work], logs: list[Found]) -> dict[str, Verdict]:
    """A work is about the question if any unit's screening found it so."""
    return {
        work.record.id: max(
            (log.verdicts[own] for log in logs for own in work.found if own in log.verdicts),
            key=lambda verdict: verdict.weight,
        )
        for work in works
        if work.found
    }


def kept_searches(found: Found, works: list[Work]) -> list[Search]:
    """Each search, with the source ids of those `works` that the unit's screening kept."""
    source_of = {
        own: work.record.id
        for work in works
        for own in work.found
        if own in found.verdicts and (found.verdicts[own].relevant or work.files or work.include)
    }
    return [
        search.model_copy(update={"hits": sorted({source_of[h] for h in kept})})
        for search in found.searches
        for kept in [source_of.keys() & search.hits]
    ]
