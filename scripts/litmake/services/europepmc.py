"""Europe PMC: search of the life sciences, PubMed's retraction tags, and full text as JATS."""

from collections.abc import Iterable

from litmake.records.library import Record
from litmake.services.query import Download, Hits, Missing, Query


class EuropePmc:
    name = "Europe PMC"

    def search(self, query: Query) -> Hits:
        """Searches titles and abstracts. It has no filter for reports."""
        raise NotImplementedError

    def by_doi(self, dois: Iterable[str]) -> dict[str, Record]:
        """By normalised DOI. One that Europe PMC does not know is absent."""
        raise NotImplementedError

    def full_text(self, pmcid: str) -> Download | Missing:
        """The JATS of an open article. For any other, `Missing`."""
        raise NotImplementedError
