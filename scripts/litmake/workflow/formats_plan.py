"""The deliverable's other formats."""

from collections.abc import Iterator

from litmake.records.briefs import ConvertBrief
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.workflow.planned import Planned


def jobs(setup: Setup) -> Iterator[Planned]:
    for kind in ("html", "docx", "tex"):
        yield Planned("publish.convert", kind, ConvertBrief(format=kind))


def products(setup: Setup) -> list[str]:
    return [layout.CONVERTED.format(format=kind) for kind in setup.settings.formats]
