"""What a web search finds, whichever one it is."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from litmake.readers.exports.draft import Draft
from litmake.records.library import Location, Record
from litmake.services.entries import entry


def is_under(url: str, sites: Sequence[str]) -> bool:
    """Not every search engine keeps to the sites that it is given."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    places = (site.lower().partition("/") for site in sites)
    return bool(parts.hostname) and (
        not sites
        or any(
            f".{parts.hostname}".endswith(f".{host}") and parts.path.lower()[1:].startswith(path)
            for host, _, path in places
        )
    )


def page_record(service: str, url: str, title: str, day: str = "", snippet: str = "") -> Record:
    draft = Draft(type="webpage", title=title, dates=[day], abstract=snippet, links=[url])
    return entry(service, draft, locations=[Location(url=url)])
