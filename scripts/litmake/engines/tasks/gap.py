"""What loops 1 and 2 both ask: one thing that a report lacks."""

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.report_view import SectionView
from litmake.records.base import Model
from litmake.records.question import Audience


class Gap(Model):
    reason: str = Field(description="One sentence on why the review needs it.")
    topic: str = Field(description="A short noun phrase that states no result.")
    unit: str = Field(description="The id of the unit that it bears on most.")
    terms: list[str] = Field(description="Two to six search terms, each of a few words.")


class Lack(Model):
    gap: Gap | None = None


class NameGap(Task[Lack]):
    question: str
    audience: Audience
    units: dict[str, str]
    report: list[SectionView]
    tried: list[str] = []
