"""Reading what was fetched."""

import re
from datetime import date
from typing import NamedTuple
from urllib.parse import urlsplit

from litmake.discover.read import has_texts, parse
from litmake.records.csl import Issued, Name
from litmake.records.library import Problem, Record
from litmake.services.query import Download
from litmake.store.job import Job
from litmake.store.resources import config_data
from litmake.store.shelves import key_of
from litmake.text.digest import digest


class Contents(NamedTuple):
    records: list[Record]
    """Their text is in the store."""
    problems: list[Problem]


def read_download(download: Download, job: Job) -> Contents:
    shelf, key = job.store.shelf("readings"), key_of([digest(download.data), job.code])
    reading = shelf.get(key)
    if not (reading and has_texts(reading, job)):
        shelf.put(key, reading := parse(download.data, job))
    return Contents(
        [Record.model_validate(fields) for fields in reading["records"]],
        [Problem.model_validate(fields) for fields in reading["problems"]],
    )


def web_record(page: Record, url: str, retrieved: date) -> Record:
    """Living documentation is its site's work, and is dated by its retrieval."""
    page = page.model_copy(update={"url": page.url or url})
    signs = config_data("search.yaml")
    if page.type not in ("webpage", "document") or page.doi:
        return page
    if re.search(signs["documentation"], url):
        site = page.publisher or page.container_title or urlsplit(url).hostname or ""
        page.type, page.author = "software", page.author or [Name(literal=site)]
        page.issued = page.issued or Issued.on(retrieved.year, retrieved.month, retrieved.day)
    elif re.search(signs["blog"], url):
        page.type = "post-weblog"
    return page
