"""Moving files out of a build's way, without ever losing a user's text."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from litmake.store import layout
from litmake.store.files import write_file
from litmake.workflow.orders import Files, Orders, read_receipts

_FORMATS = ("md", "html", "docx", "tex")


def save_edited(folder: Path) -> Iterator[str]:
    """Move aside each generated file that was edited in place, and yield a notice for it."""
    files = Files(folder)
    for receipt in read_receipts(folder).values():
        for name in files.changed(receipt.written):
            if edited := files.digest(name):
                path = Path(name)
                saved = Path(layout.SAVED, path.with_stem(f"{path.stem}.{edited[:8]}"))
                write_file(folder / saved, (folder / name).read_bytes())
                (folder / name).unlink()
                yield (
                    f"{name} was edited in place. Your version is saved as {saved}, and the file "
                    f"is built again. Text in {layout.EDITS}/ is kept through every build."
                )


def sweep(folder: Path, orders: Orders) -> None:
    """Remove old orders and failures, and the outputs of jobs that the run no longer has."""
    shutil.rmtree(folder / layout.FAILURES, ignore_errors=True)
    current = {folder / orders.file_name(job) for job in orders.by_job}
    for path in set((folder / layout.ORDERS).glob("*.json")) - current:
        path.unlink()
    for job, receipt in read_receipts(folder).items():
        if job not in orders.by_job:
            for name in receipt.written:
                (folder / name).unlink(missing_ok=True)
                with suppress(OSError):  # other files are still in it
                    (folder / name).parent.rmdir()
            (folder / layout.RECEIPTS / f"{job}.json").unlink()


def retire_deliverable(folder: Path) -> None:
    """An outdated deliverable must not pass for current."""
    for kind in _FORMATS:
        with suppress(FileNotFoundError):
            current = folder / layout.CONVERTED.format(format=kind)
            current.replace(folder / layout.LAST_GOOD.format(format=kind))


def drop_retired(folder: Path) -> None:
    for kind in _FORMATS:
        (folder / layout.LAST_GOOD.format(format=kind)).unlink(missing_ok=True)
