"""Queries that look for evidence against the expected answer."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Effort, Role
from litmake.records.question import Unit


class Query(Model):
    aim: str = Field(description="null results, failed replications, harms or criticism")
    terms: list[str] = Field(description="Alternatives, any of which marks such a passage.")


class Queries(Model):
    queries: list[Query] = Field(min_length=4, description="At least one for each aim.")


class WriteQueries(Task[Queries]):
    name: ClassVar[str] = "write_queries"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Queries
    max_tokens: ClassVar[int] = 2000
    effort: ClassVar[Effort] = "low"

    question: str
    unit: Unit
