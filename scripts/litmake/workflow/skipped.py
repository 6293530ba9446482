"""The safety net: jobs that a build left stale although Snakemake saw nothing more to do."""

from pathlib import Path
from typing import Any

from litmake.records.briefs import Receipt
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.store.files import write_file
from litmake.workflow import housekeeping
from litmake.workflow.orders import Orders, read_receipts
from litmake.workflow.state import Standing


def skipped_jobs(stale: dict[str, str], folder: Path, asked: Any) -> dict[str, str]:
    """The stale jobs up to the last one that was asked for. `asked` is Snakemake's DAG settings."""
    if asked.until or asked.omit_from or asked.allowed_rules or asked.batch:
        return {}
    if not asked.targets or "all" in asked.targets:
        return stale
    targets = {Path(target).as_posix() for target in asked.targets}
    made = {job for job, own in read_receipts(folder).items() if targets & own.written.keys()}
    due = max((at for at, job in enumerate(stale, 1) if job in made), default=0)
    return dict(list(stale.items())[:due])


def insist(setup: Setup, orders: Orders, skipped: dict[str, str]) -> None:
    """Make the next build run them: their outputs go, and an unfinished job gets a new order."""
    folder, receipts = setup.folder, read_receipts(setup.folder)
    housekeeping.retire_deliverable(folder)
    # Snakemake makes a missing file only for a job that runs, so what follows must go too.
    last = Standing(setup, orders).stale.keys() & {"publish.deliverable", "publish.critique"}
    housekeeping.remove_outputs(folder, skipped.keys() | last)
    for job in skipped:
        written = receipts[job].written if job in receipts else {}  # to tell an edit in place by
        unfinished = Receipt(order=orders.by_job[job], written=written)
        write_file(folder / layout.RECEIPTS / f"{job}.json", unfinished.model_dump_json())


def explain(skipped: dict[str, str]) -> str:
    job, why = next(iter(skipped.items()))
    return (
        f"STALE: the build ended with {job} out of date ({why}).\n"
        "  What to do: run the same command again, which will run that job. If this comes back, "
        "add `--forceall`; no stored call is repeated."
    )
