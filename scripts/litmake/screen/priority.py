"""Which records to read first."""

from collections.abc import Sequence

from litmake.records.library import Record
from litmake.records.question import Question
from litmake.screen.ranking import rank


def priorities(question: Question, records: Sequence[Record]) -> list[float]:
    query = " ".join([question.text, *question.all_terms, *question.in_scope])
    return rank(query, [f"{r.title} {r.abstract}" for r in records])
