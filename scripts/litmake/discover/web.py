"""The passes that look beyond journals: practitioner and grey literature."""

from collections.abc import Sequence
from dataclasses import replace

from litmake.discover.downloads import read_download, web_record
from litmake.discover.searcher import Client, Searcher, in_words, size
from litmake.records.errors import ServiceError
from litmake.records.library import Record
from litmake.services.errors import CallError
from litmake.services.query import Hits, Missing
from litmake.store.resources import config_data


def practitioner(searcher: Searcher) -> None:
    if not _search_web(searcher, "practitioner", ()):
        services = searcher.services
        _search_reports(searcher, "practitioner", [services.openalex, services.crossref])
        searcher.limitations.append(
            "With no web search (SearXNG), the practitioner pass sought reports in the "
            "scholarly services, so blogs and documentation are missing."
        )


def grey_literature(searcher: Searcher) -> None:
    sites = config_data("search.yaml")["grey_literature_sites"]
    if not _search_web(searcher, "grey_literature", sites):
        searcher.limitations.append(
            "With no web search (SearXNG), grey literature with no DOI is missing."
        )
    _search_reports(searcher, "grey_literature", [searcher.services.crossref])


def _search_reports(searcher: Searcher, pass_name: str, clients: list[Client]) -> None:
    query = replace(searcher.query(pass_name), kind="report")
    searcher.search(pass_name, "reports and standards", query, clients)


def _search_web(searcher: Searcher, pass_name: str, sites: Sequence[str]) -> bool:
    """Whether a web search answered."""
    web, query = (
        searcher.services.searxng,
        replace(searcher.query(pass_name), since=None, until=None),
    )
    words = in_words(query) + (f"; on {', '.join(sites)}" if sites else "")

    def pages() -> Hits:
        hits = web.search(query, sites)
        return replace(hits, records=[_page(hit, searcher) for hit in hits.records])

    if not searcher.brief.reach.web:
        return False
    try:
        rankings = searcher.send(pass_name, "web pages", words, {web.name: pages})
    except ServiceError:
        return False
    searcher.pool.add(rankings, size(pass_name, "screened"))
    return True


def _page(hit: Record, searcher: Searcher) -> Record:
    """Only the page itself names its author. A search engine's snippet is never quoted."""
    try:
        download = searcher.services.fetch(hit.url)
    except CallError as error:
        download = Missing(error.reason)
    records = [] if isinstance(download, Missing) else read_download(download, searcher.job).records
    if len(records) != 1:
        searcher.limitations.append(f"The web search found {hit.url}, which could not be read.")
        return hit.model_copy(update={"abstract": ""})
    page = records[0]
    known = {"id": hit.id, "file": hit.file, "title": page.title or hit.title}
    page = page.model_copy(update=known | {"issued": page.issued or hit.issued})
    return web_record(page, hit.url, searcher.brief.reach.as_of)
