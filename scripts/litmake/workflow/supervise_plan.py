"""The chain of supervision loops."""

from collections.abc import Iterator

from litmake.scope.setup import Setup
from litmake.workflow import write_plan
from litmake.workflow.planned import Planned


def jobs(setup: Setup) -> Iterator[Planned]:
    yield from ()


def final_report(setup: Setup) -> str:
    return write_plan.draft(setup)


def products(setup: Setup) -> list[str]:
    return []
