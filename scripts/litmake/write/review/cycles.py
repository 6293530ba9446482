"""Sending what a gate would block back to its producer."""

from collections.abc import Callable, Mapping

from litmake.gates.runner import Probe, run_checks
from litmake.records.gates import Check, CheckRule
from litmake.write.compose import MAX_CYCLES

Probes = Mapping[str, Probe]


def issues(rules: Mapping[str, CheckRule], probes: Probes) -> list[str]:
    return [_issue(check) for check in run_checks(rules, probes) if check.blocks]


def until_it_holds(
    rules: Mapping[str, CheckRule],
    probes: Callable[[], Probes],
    revise: Callable[[list[str]], object],
) -> None:
    """The first draft is the first cycle. What still fails after the last is for the gate."""
    for _ in range(MAX_CYCLES - 1):
        if not (found := issues(rules, probes())):
            return
        revise(found)


def _issue(check: Check) -> str:
    figures = f" is {check.value} against a threshold of {check.threshold}"
    return f"The check {check.name}{figures if check.threshold else ' failed'}: {check.details}"
