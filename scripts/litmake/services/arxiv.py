"""arXiv: search of preprints. Each record has its PDF among its `locations`."""

from litmake.records.library import Record
from litmake.services.query import Hits, Query


class Arxiv:
    name = "arXiv"

    def search(self, query: Query) -> Hits:
        """Searches titles and abstracts. It has no filter by kind and no order by citations."""
        raise NotImplementedError

    def pdf_url(self, record: Record) -> str:
        """For `fetch`. Empty unless the record's `arxiv_id` or one of its DOIs is arXiv's."""
        raise NotImplementedError
