"""Whether the findings that a sentence cites bear it out."""

from typing import ClassVar

from litmake.engines.interface import Task
from litmake.engines.tasks.judge import Judgment
from litmake.engines.tasks.views import FindingView
from litmake.records.base import Model
from litmake.records.engine import Role


class CheckSupport(Task[Judgment]):
    name: ClassVar[str] = "check_support"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = Judgment
    max_tokens: ClassVar[int] = 3000

    findings: list[FindingView]
    computed: list[str]
    """The claims that those findings are counted in, with their confidence."""
    sentence: str
