"""`litmake status`."""

from argparse import Namespace

from litmake.cli.options import folder_of, overrides_of
from litmake.scope.setup import read_setup
from litmake.text.wording import count
from litmake.workflow.orders import Orders
from litmake.workflow.staleness import NOT_BUILT, WAITING
from litmake.workflow.state import Standing
from litmake.workflow.words import counts_line, next_step, spending_lines


def main(arguments: Namespace) -> int:
    setup = read_setup(folder_of(arguments), overrides_of(arguments))
    orders = Orders(setup)
    standing = Standing(setup, orders)
    state = standing.state()
    gates = [f"{name}: {standing.gate_status(name)}" for name in orders.gates]
    print(f"{state.slug}: {state.phase} ({state.preset} preset, {setup.settings.engine} engine)")
    for heading, lines in (
        ("Gates", gates),
        ("Counts", [counts_line(state)]),
        ("Spending", spending_lines(state)),
        ("Stale", _stale(standing.stale) or ["nothing"]),
        ("Stopped", state.blocked.splitlines()),
    ):
        if lines:
            print("\n  ".join([heading, *lines]))
    print(next_step(state))
    return 0


def _stale(jobs: dict[str, str]) -> list[str]:
    lines = [f"{job}: {why}" for job, why in jobs.items() if why not in (NOT_BUILT, WAITING)]
    for why, words in ((WAITING, "may follow from that"), (NOT_BUILT, NOT_BUILT)):
        if number := list(jobs.values()).count(why):
            lines.append(f"{count(number, 'job')} {words}")
    return lines
