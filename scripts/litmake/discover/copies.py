"""Works with the full text that was fetched for them."""

from litmake.records.online import Fetched
from litmake.records.works import Work, Works
from litmake.store import layout
from litmake.store.job import Job


def works_with_copies(job: Job, online: bool) -> list[Work]:
    works = job.load(layout.WORKS, Works).works
    if online:
        attach_copies(works, job.load(layout.FETCHED, Fetched))
    return works


def attach_copies(works: list[Work], fetched: Fetched) -> None:
    for work in works:
        facts = work.record.custom
        facts.venue_citedness = fetched.citedness.get(work.record.id)
        if copy := fetched.copies.get(work.record.id):
            work.fetched_from, work.version = copy.url, copy.version
            facts.text, facts.body_sections = copy.text, copy.body_sections
            facts.licence, facts.marks = copy.licence, sorted({*facts.marks, *copy.marks})
