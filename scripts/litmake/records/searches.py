"""What was searched for, and what it found."""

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


def places_searched(searches: list[Search]) -> str:
    services = dict.fromkeys(search.service for search in searches if search.date)
    return f"the library and online ({', '.join(services)})" if services else "the library"


class Searches(Artifact):
    schema_name: ClassVar[str] = "searches"

    searches: list[Search]
