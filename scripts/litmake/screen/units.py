"""Deciding whether a source speaks to a unit."""

from litmake.records.library import Record
from litmake.records.papers import Paper
from litmake.records.question import Unit
from litmake.text.terms import Terms


def speaks_to(unit: Unit, record: Record, paper: Paper) -> bool:
    terms = Terms([*unit.key_terms, *(t for outcome in unit.outcomes for t in outcome.terms)])
    own = (p.text for p in paper.passages if p.part in ("abstract", "results") or p.table)
    return any(map(terms.occur_in, (record.title, record.abstract, *own)))
