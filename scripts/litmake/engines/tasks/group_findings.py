"""Deciding which of a unit's findings are about the same thing."""

from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.records.base import Model
from litmake.records.engine import Role
from litmake.records.findings import ComparatorKind
from litmake.records.question import Unit


class Candidate(Model):
    id: str
    kind: str
    outcome: str
    subject: str
    member: str
    comparator: str
    comparator_kind: ComparatorKind | None
    quote: str


class Group(Model):
    findings: list[str] = Field(description="Ids. A finding belongs to one group.")
    outcome: str = Field(description="One of the members' own `outcome` names, unchanged.")
    comparator: str = Field(default="", description="Likewise one of their `comparator` names.")
    statement: str = Field(default="", description="For statements only: what all of them say.")


class Groups(Model):
    groups: list[Group]


class GroupFindings(Task[Groups]):
    name: ClassVar[str] = "group_findings"
    role: ClassVar[Role] = "writer"
    reply: ClassVar[type[Model]] = Groups

    question: str
    unit: Unit
    findings: list[Candidate]
