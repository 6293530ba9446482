"""Loop 1: one gap in a report's theoretical depth."""

from typing import ClassVar

from litmake.engines.tasks.gap import Lack, NameGap
from litmake.records.base import Model
from litmake.records.engine import Role


class FindGap(NameGap):
    name: ClassVar[str] = "find_gap"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Lack
    max_tokens: ClassVar[int] = 4000
