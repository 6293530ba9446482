"""What was searched for, and what it found."""

from collections import Counter
from typing import ClassVar

from litmake.records.base import Artifact, Model


class Search(Model):
    unit: str
    pass_name: str
    aim: str
    query: str
    service: str
    hits: list[str]
    """Source ids."""
    words: str = ""
    """For an online search: what was asked, in the same words for every service."""
    date: str = ""
    """With the next two, only for a service that answered: the day when it was asked."""
    matches: int | None = None
    """By the service's own count."""
    returned: int | None = None
    failure: str = ""
    """Why the service gave no answer, such as "is down"."""

    @property
    def counts(self) -> list[str]:
        figures = (self.matches, self.returned, None if self.failure else len(self.hits))
        return ["" if figure is None else f"{figure:,}" for figure in figures]


def queries_answered(searches: list[Search]) -> int:
    """One query sent to three services is one query."""
    return max(Counter(s.service for s in searches if not s.failure).values(), default=0)


def places_searched(searches: list[Search]) -> str:
    services = dict.fromkeys(search.service for search in searches if search.date)
    return f"the library and online ({', '.join(services)})" if services else "the library"


class Searches(Artifact):
    schema_name: ClassVar[str] = "searches"

    searches: list[Search]
