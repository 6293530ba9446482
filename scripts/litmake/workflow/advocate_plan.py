"""The gates of the devil's advocate. The debate itself is held in the writer's job."""

from collections.abc import Iterator

from litmake.records.briefs import GateBrief
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.workflow.gate_plan import gate, rules_of
from litmake.workflow.planned import Planned


def applies(setup: Setup) -> bool:
    argues = set(setup.spec.deliverables) != {"BIBLIOGRAPHY"}
    return setup.is_review or (argues and setup.settings.preset != "quick")


def sections_gate(setup: Setup) -> Iterator[Planned]:
    """Gate 6c, on the assembled draft."""
    if applies(setup):
        brief = GateBrief(units=setup.units, rules=rules_of("advocate", setup, "6c"))
        yield from gate("write.advocate.sections_gate", layout.ADVOCATE_GATE, brief)


def whole_gate(setup: Setup) -> Iterator[Planned]:
    """Gate 7.5, on the synthesized draft."""
    brief = GateBrief(units=setup.units, rules=rules_of("whole_advocate", setup, "7.5"))
    return gate("write.advocate.whole_gate", layout.WHOLE_ADVOCATE_GATE, brief)
