"""Unpaywall: where a work can be read for free."""

from litmake.records.library import Location


class Unpaywall:
    name = "Unpaywall"

    def locations(self, doi: str) -> list[Location] | None:
        """The best first. None if Unpaywall was not asked, because `email` is not set."""
        raise NotImplementedError
