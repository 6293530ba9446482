"""Whether a report's structure is still sound after its sections were edited apart."""

from typing import ClassVar

from litmake.engines.interface import Task
from litmake.engines.tasks.judge import Judgment
from litmake.engines.tasks.report_view import SectionView
from litmake.records.base import Model
from litmake.records.engine import Role


class CheckCohesion(Task[Judgment]):
    name: ClassVar[str] = "check_cohesion"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Judgment
    max_tokens: ClassVar[int] = 4000

    report: list[SectionView]
