"""OpenAlex: search, citations, venues and its retraction flag (as the mark `retracted`)."""

from collections.abc import Iterable
from datetime import date

from litmake.records.library import Record
from litmake.services.query import Hits, Query


class OpenAlex:
    name = "OpenAlex"

    def search(self, query: Query) -> Hits:
        """Ten times the price of any other call: the keyless budget is 100 searches a day."""
        raise NotImplementedError

    def by_doi(self, dois: Iterable[str]) -> dict[str, Record]:
        """By normalised DOI. One that OpenAlex does not know is absent."""
        raise NotImplementedError

    def by_id(self, ids: Iterable[str]) -> dict[str, Record]:
        """By `openalex_id`. One that OpenAlex does not know is absent."""
        raise NotImplementedError

    def citing(self, ids: Iterable[str], since: date | None = None, limit: int = 100) -> Hits:
        """Works that cite any of up to 100 works, the most cited first."""
        raise NotImplementedError

    def references(self, ids: Iterable[str], since: date | None = None, limit: int = 100) -> Hits:
        """Works that any of up to 100 works cite, the most cited first."""
        raise NotImplementedError

    def citedness(self, venue_ids: Iterable[str]) -> dict[str, float]:
        """Two-year mean citedness by `venue_id`, for the caller to put in `venue_citedness`."""
        raise NotImplementedError
