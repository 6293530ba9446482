"""The gates of the devil's advocate. The debate itself is held in the writer's job."""

from collections.abc import Iterator

from litmake.scope.setup import Setup
from litmake.workflow.planned import Planned


def applies(setup: Setup) -> bool:
    argues = set(setup.spec.deliverables) != {"BIBLIOGRAPHY"}
    return setup.is_review or (argues and setup.settings.preset != "quick")


def sections_gate(setup: Setup) -> Iterator[Planned]:
    """Gate 6c, on the assembled draft."""
    yield from ()


def whole_gate(setup: Setup) -> Iterator[Planned]:
    """Gate 7.5, on the synthesized draft."""
    yield from ()
