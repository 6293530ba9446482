"""What is asked of a service, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from litmake.records.library import Record
from litmake.records.notices import Notice


@dataclass(frozen=True)
class Query:
    """A work must match a term of every group. A term is plain text, and never syntax."""

    groups: Sequence[Sequence[str]]
    since: date | None = None
    until: date | None = None
    kind: Literal["any", "review", "report"] = "any"
    """`report` covers standards too. A client's docstring says if it cannot filter by kind."""
    order: Literal["relevance", "citations"] = "relevance"
    limit: int = 25
    """At most 100: a search is one request."""


@dataclass(frozen=True)
class Hits:
    """Each record has the service's name as its `file`, and an `id` that follows from it."""

    query: str
    """As the service was given it, filters included."""
    total: int
    """How many works match, by the service's count."""
    records: list[Record] = field(default_factory=list)


@dataclass(frozen=True)
class Standing:
    """What Crossref knows of one DOI. With no notices, the work is clean."""

    record: Record
    notices: list[Notice]


@dataclass(frozen=True)
class Download:
    """The bytes at an address. They may be a paywall page: only a reader can tell."""

    url: str
    data: bytes


@dataclass(frozen=True)
class Missing:
    """A definite answer that there is nothing to read: absent, forbidden, too large or unsafe."""

    reason: str
