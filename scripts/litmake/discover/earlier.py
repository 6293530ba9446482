"""What a unit's search found at an earlier `as_of`.

Services rank differently from month to month, and only their best results are screened. Without
this, a living review would lose sound sources for no reason but their rank.
"""

from litmake.discover.searcher import Searcher
from litmake.records.library import Record
from litmake.records.online import Found, OnlineBrief
from litmake.records.searches import Search
from litmake.store.shelves import Store, key_of

_SHELF = "found"


def remember(found: Found, brief: OnlineBrief, store: Store) -> None:
    shelf, day = store.shelf(_SHELF), str(brief.reach.as_of)
    relevant = [record for record in found.records if found.verdicts[record.id].relevant]
    shelf.put(key_of([brief.unit, day]), [record.model_dump(mode="json") for record in relevant])
    days = shelf.get(key_of([brief.unit])) or []
    shelf.put(key_of([brief.unit]), sorted({*days, day}))


def carry_over(searcher: Searcher) -> None:
    """Screen again the relevant records of the latest earlier date that no query has kept."""
    shelf, unit, pool = searcher.job.store.shelf(_SHELF), searcher.unit.id, searcher.pool
    days = (day for day in shelf.get(key_of([unit])) or [] if day < str(searcher.brief.reach.as_of))
    if not (day := max(days, default="")):
        return
    earlier = [Record.model_validate(fields) for fields in shelf.get(key_of([unit, day])) or []]
    missed = [r for r in earlier if r.id not in pool.records or pool.verdict(r.id).passed_over]
    if missed:
        pool.add([missed], len(missed))
        words = f"the relevant results as of {day} that no query above kept"
        searcher.searches.append(
            Search(
                unit=unit,
                pass_name="academic",
                aim="earlier edition",
                query=words,
                words=words,
                service="the store",
                hits=[record.id for record in missed],
                matches=len(earlier),
                returned=len(missed),
            )
        )
