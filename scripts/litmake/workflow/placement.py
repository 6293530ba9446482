"""Which steps need the network, and which are worth a job on a cluster."""

from typing import Any

from litmake.scope.setup import Setup
from litmake.store.code import code_of
from litmake.workflow.orders import Orders

HEAVY = frozenset({"discover.read", "curate.duplicates", "discover.screening", "extract.findings"})
"""Steps whose work grows with the library. Any other is done before a scheduler could start it."""


def uses_network(step: str, setup: Setup, orders: Orders) -> bool:
    """Whether the step may call a service or a model."""
    settings = setup.settings
    if settings.replay:
        return False
    if settings.engine != "extractive" and code_of(step, settings.engine).roles:
        return True
    return any(order.step == step and _reaches(order.brief) for order in orders.by_job.values())


def goes_to_node(step: str, setup: Setup, orders: Orders) -> bool:
    if uses_network(step, setup, orders):
        return not (setup.settings.network_on_login_node or step.endswith("_gate"))
    return step in HEAVY


def needs_network_to_the_end(setup: Setup, orders: Orders) -> bool:
    """Whether a call may follow discovery: a model's, or a section's search for more papers."""
    later = {
        order.step
        for job, order in orders.by_job.items()
        if orders.phases[job] not in ("parse", "discover")
    }
    searches_again = setup.is_review and setup.settings.online and not setup.settings.replay
    return searches_again or any(uses_network(step, setup, orders) for step in later)


def _reaches(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value.get("reach")) or any(map(_reaches, value.values()))
    return isinstance(value, list) and any(map(_reaches, value))
