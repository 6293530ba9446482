"""Addresses of web pages on a subject."""

from datetime import date
from typing import ClassVar

from litmake.engines.interface import Task, WebSearch
from litmake.records.base import Model
from litmake.records.engine import Effort, Role


class Page(Model):
    url: str
    title: str


class Pages(Model):
    """What the search tool returned, best first. A model's own words never get into it."""

    pages: list[Page]


class SearchWeb(Task[Pages]):
    name: ClassVar[str] = "search_web"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Pages
    max_tokens: ClassVar[int] = 2000
    effort: ClassVar[Effort] = "low"

    terms: str
    sites: list[str] = []
    as_of: date
    """Part of the stored reply's key, so a new date searches again."""

    def web_search(self) -> WebSearch:
        return WebSearch(max_uses=3, sites=self.sites)
