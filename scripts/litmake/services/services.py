"""The clients that a step uses. Every call is stored, made once, and safe to make from threads.

Any call may raise `CallError` (a `ServiceError`), `NoNetworkError` or `ReplayMissError`.
"""

from datetime import date
from typing import Self

from litmake.records.engine import Runtime
from litmake.services.arxiv import Arxiv
from litmake.services.crossref import Crossref
from litmake.services.europepmc import EuropePmc
from litmake.services.openalex import OpenAlex
from litmake.services.query import Download, Missing
from litmake.services.searxng import Searxng
from litmake.services.unpaywall import Unpaywall
from litmake.store.job import Job
from litmake.store.runlog import RunLog
from litmake.store.shelves import Store


class Services:
    """Use as `with Services.of(job, as_of) as services:`, which closes the connections."""

    def __init__(self, runtime: Runtime, store: Store, log: RunLog, as_of: date) -> None:
        self.openalex = OpenAlex()
        self.crossref = Crossref()
        self.unpaywall = Unpaywall()
        self.europepmc = EuropePmc()
        self.arxiv = Arxiv()
        self.searxng = Searxng()

    @classmethod
    def of(cls, job: Job, as_of: date) -> Self:
        return cls(job.session.runtime, job.store, job.log, as_of)

    def fetch(self, url: str) -> Download | Missing:
        """Any address from a search result, a paper or `library`, if it is public http(s)."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass
