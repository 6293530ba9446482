"""Crossref: editorial notices, versions of a work, and reports and standards."""

from collections.abc import Iterable

from litmake.services.query import Hits, Query, Standing


class Crossref:
    name = "Crossref"

    def look_up(self, dois: Iterable[str]) -> dict[str, Standing]:
        """By normalised DOI. One that Crossref does not know is absent: unchecked, not clean."""
        raise NotImplementedError

    def search(self, query: Query) -> Hits:
        """Crossref ranks by words and has no AND, so hits need screening. It knows no reviews."""
        raise NotImplementedError
