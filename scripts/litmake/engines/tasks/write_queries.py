"""Queries that look for evidence against the expected answer."""

from typing import ClassVar

from pydantic import Field, field_validator

from litmake.checks.search_terms import search_terms
from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Effort, Role
from litmake.records.question import Unit
from litmake.store.resources import config_data

_AIMS = ("null results", "failed replications", "harms", "criticism")


class Query(Model):
    aim: str = Field(description="null results, failed replications, harms or criticism")
    terms: list[str] = Field(description="Alternatives, any of which marks such a passage.")

    @field_validator("aim")
    @classmethod
    def _only_an_aim(cls, aim: str) -> str:
        """It is printed in the report, so it cannot be a model's own words."""
        known = (*_AIMS, *config_data("counterevidence.yaml"))
        return next((own for own in known if own.lower() == aim.strip().lower()), "other")

    @field_validator("terms")
    @classmethod
    def _only_terms(cls, terms: list[str]) -> list[str]:
        return search_terms(terms)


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
