"""`litmake approve`."""

from argparse import Namespace

from litmake.cli.options import folder_of
from litmake.cli.stopped import failed_gates, what_waits
from litmake.gates.choices import awaits_approval
from litmake.records.decisions import Decision
from litmake.records.errors import InputError
from litmake.scope.decisions import append_decision
from litmake.store import layout
from litmake.store.runlog import now


def main(arguments: Namespace) -> int:
    folder, what = folder_of(arguments), arguments.what
    gates = failed_gates(folder)
    gate = next((gate for gate in gates if gate.awaits == what and awaits_approval(gate)), None)
    if gate is None:
        raise InputError(f"In {folder}, {what} is not waiting for approval. {what_waits(gates)}")
    decision = Decision(what=what, decision="approve", timestamp=now(), content=gate.content)
    append_decision(folder, decision)
    print(f"Recorded in {folder / layout.DECISIONS}. Build again to go on.")
    return 0
