"""Loop 2: one body of scholarship that a report leaves out."""

from typing import ClassVar

from litmake.engines.tasks.gap import Lack, NameGap
from litmake.records.base import Model
from litmake.records.engine import Role


class FindLiterature(NameGap):
    name: ClassVar[str] = "find_literature"
    role: ClassVar[Role] = "lead"
    reply: ClassVar[type[Model]] = Lack
    max_tokens: ClassVar[int] = 4000
