"""Waiting for a person. An approval is tied to the content that they read."""

from typing import NamedTuple

from litmake.records.decisions import Approval
from litmake.records.gates import Check
from litmake.text.digest import digest

APPROVAL = "approval"


class Waiting(NamedTuple):
    approval: Approval
    content: str
    """Its digest."""
    read: str
    """Where the person finds it."""


def waiting_for(approval: Approval | None, content: str, read: str) -> Waiting | None:
    return Waiting(approval, digest(content)[:16], read) if approval else None


def approval_check(waiting: Waiting, is_blocked: bool) -> Check:
    approval = waiting.approval
    passed: bool | None
    if waiting.content in approval.approved:
        passed, details = True, f"the user approved the {approval.what}"
    elif is_blocked:
        passed, details = None, "not asked for, since another check failed"
    elif approval.auto:
        passed, details = None, "not waited for, since `auto` is set"
    else:
        lapsed = "has changed since you approved it" if approval.approved else "is ready"
        passed, details = False, f"The {approval.what} {lapsed}. Read {waiting.read}."
    return Check(name=APPROVAL, type="judgment", blocking=True, passed=passed, details=details)
