"""The gates at which a run has stopped."""

from pathlib import Path

from litmake.gates.choices import awaits_approval, choices
from litmake.records.gates import Gate
from litmake.store import layout
from litmake.store.artifacts import load
from litmake.text.wording import listing


def failed_gates(folder: Path) -> list[Gate]:
    gates = (load(path, Gate) for path in sorted(folder.glob(layout.gate("*"))))
    return [gate for gate in gates if gate.overall_status == "FAIL"]


def what_waits(gates: list[Gate]) -> str:
    waiting = [f"{gate.awaits} (for approval)" for gate in gates if awaits_approval(gate)]
    waiting += dict.fromkeys(f"{gate.subject} (for a decision)" for gate in gates if choices(gate))
    return f"Waiting: {listing(waiting)}." if waiting else "Nothing is; a build says when it stops."
