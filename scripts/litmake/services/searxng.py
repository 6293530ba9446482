"""SearXNG: web search through an instance of the user's."""

from collections.abc import Sequence

from litmake.services.query import Hits, Query


class Searxng:
    name = "SearXNG"

    @property
    def available(self) -> bool:
        """Whether `services` names an instance."""
        raise NotImplementedError

    def search(self, query: Query, sites: Sequence[str] = ()) -> Hits:
        """Pages as `webpage` records with a URL, a title and perhaps a date; `fetch` gives more.

        The engine's snippet is the `abstract`: fit for screening, but not for quoting. With
        `sites` ("w3.org", "aws.amazon.com/architecture"), only pages under one of them are kept.
        Only the query's groups and limit count.
        """
        raise NotImplementedError
