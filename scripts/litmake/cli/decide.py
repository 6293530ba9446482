"""`litmake decide`."""

from argparse import Namespace
from difflib import get_close_matches

from litmake.cli.options import folder_of
from litmake.records.decisions import Decision
from litmake.records.errors import InputError
from litmake.scope.decisions import append_decision, finding_units
from litmake.store import layout
from litmake.store.runlog import now


def main(arguments: Namespace) -> int:
    folder, what = folder_of(arguments), arguments.what
    units = finding_units(folder)
    if what not in units:
        nearest = "".join(f" Did you mean {near}?" for near in get_close_matches(what, units, n=1))
        raise InputError(
            f"{folder} has no finding {what}.{nearest} After a build, the ids are in "
            "topics/*/findings.md."
        )
    decision = Decision(what=what, decision=arguments.decision, unit=units[what], timestamp=now())
    append_decision(folder, decision)
    print(f"Recorded in {folder / layout.DECISIONS}. Build again to recompute the claims.")
    return 0
