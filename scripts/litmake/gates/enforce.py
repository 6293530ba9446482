"""Stopping the build at a failed gate.

This is a job of its own, so that the gate's file survives and a retry pays for no check again.
"""

from litmake.records.briefs import EnforceBrief
from litmake.records.errors import BlockedError
from litmake.records.gates import Check, Gate, GateResult
from litmake.store import layout
from litmake.store.job import Job


def run(brief: EnforceBrief, job: Job) -> None:
    gate = job.load(layout.gate(brief.gate), Gate)
    if gate.overall_status == "FAIL":
        raise BlockedError(explain(gate))
    job.write(layout.passed(brief.gate), "")


def explain(gate: GateResult) -> str:
    failed = [check for check in gate.checks if check.blocks]
    return "\n".join(_explain(gate.stage, check) for check in failed)


def _explain(stage: str, check: Check) -> str:
    figures = f" is {check.value} against a threshold of {check.threshold}"
    head = f"{'HALT' if check.floor else 'BLOCKED'}: gate {stage}: {check.name}"
    lines = [head + (" failed" if check.value is None else figures), *check.details.splitlines()]
    return "\n  ".join([*lines, f"What to do: {check.cure}"])
