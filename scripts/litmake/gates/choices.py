"""What a person may do about a gate that has failed."""

from typing import get_args

from litmake.gates.approval import APPROVAL
from litmake.records.decisions import ADVOCATE_STAGES, AdvocateChoice
from litmake.records.gates import Check, GateResult

_UNWRITTEN = ("scope", "reviews", "final")
"""No one writer is behind these."""
_KEPT = (*_UNWRITTEN, "outline", "introduction", "synthesis")
"""A review cannot do without these."""


def failures(gate: GateResult) -> list[Check]:
    return [check for check in gate.checks if check.blocks and check.name != APPROVAL]


def awaits_approval(gate: GateResult) -> bool:
    return any(check.blocks and check.name == APPROVAL for check in gate.checks)


def is_adjustable(check: Check) -> bool:
    """A count of faults has a threshold of 0, which is no setting."""
    return bool(check.threshold) and not check.floor


def choices(gate: GateResult) -> list[str]:
    """Nothing that would get past the floor is among them."""
    failed = failures(gate)
    if not failed or not gate.subject:
        return []
    is_firm = any(check.floor for check in failed)
    if gate.subject in ADVOCATE_STAGES:
        return [choice for choice in get_args(AdvocateChoice) if choice != "accept" or not is_firm]
    is_part = gate.subject in _KEPT and not gate.stage.endswith(f"({gate.subject})")
    is_written = gate.subject not in _UNWRITTEN if is_part else not gate.stage.startswith("papers")
    offered = {
        "accept": not is_firm,
        "adjust": not is_firm and any(map(is_adjustable, failed)),
        "reassign": is_written,
        "remove": not is_part,
    }
    return [choice for choice, is_open in offered.items() if is_open]
