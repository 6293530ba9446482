"""`litmake decide`."""

from argparse import Namespace
from difflib import get_close_matches
from pathlib import Path
from typing import get_args

from litmake.cli.escapes import escape
from litmake.cli.options import folder_of
from litmake.cli.stopped import failed_gates, what_waits
from litmake.gates.choices import failures
from litmake.records.decisions import Correction, Decision
from litmake.records.errors import InputError
from litmake.scope.decisions import append_decision, finding_units
from litmake.scope.spec_file import read_spec
from litmake.store import layout
from litmake.store.runlog import now

_GOES_WITH = {
    "set": ("adjust",),
    "model": ("reassign",),
    "guidance": ("reassign", "rewrite", "restructure"),
}


def main(arguments: Namespace) -> int:
    folder, choice = folder_of(arguments), arguments.decision
    for flag, choices in _GOES_WITH.items():
        if getattr(arguments, flag, None) and choice not in choices:
            raise InputError(f"--{flag} goes with {' or '.join(choices)}, not with {choice}.")
    if choice in get_args(Correction):
        decision, then = _correction(arguments, folder), " Build again to recompute the claims."
    else:
        decision, then = _on_gate(arguments, folder), " Build again." * (choice != "abort")
    append_decision(folder, decision)
    print(f"Recorded in {folder / layout.DECISIONS}.{then}")
    return 0


def _correction(arguments: Namespace, folder: Path) -> Decision:
    units, what = finding_units(folder), arguments.what
    if what not in units:
        nearest = "".join(f" Did you mean {near}?" for near in get_close_matches(what, units, n=1))
        raise InputError(
            f"{folder} has no finding {what}.{nearest} After a build, the ids are in "
            "topics/*/findings.md."
        )
    return Decision(what=what, decision=arguments.decision, unit=units[what], timestamp=now())


def _on_gate(arguments: Namespace, folder: Path) -> Decision:
    gates, what = failed_gates(folder), arguments.what
    own = [gate for gate in gates if what and gate.subject == what and failures(gate)]
    if not own:
        raise InputError(f"In {folder}, {what} is not waiting for a decision. {what_waits(gates)}")
    return escape(arguments, own, read_spec(folder / layout.SPEC).spec.is_review)
