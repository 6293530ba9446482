"""What was searched for, and what it found."""

from typing import ClassVar

from litmake.records.base import Artifact, Model


class Search(Model):
    unit: str
    pass_name: str
    aim: str
    query: str
    service: str
    hits: list[str]
    """Source ids."""


class Searches(Artifact):
    schema_name: ClassVar[str] = "searches"

    searches: list[Search]
