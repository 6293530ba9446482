"""Verifying an archive or its folder, and starting to build in one."""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from litmake.publish.archive.checksums import (
    CHECKSUMS,
    CRATE,
    GUIDE,
    MANIFEST,
    checksum_faults,
    is_unpacked,
    read_checksums,
    store_faults,
)
from litmake.publish.archive.withholding import QuotesOnly
from litmake.publish.archive.zips import unpack
from litmake.publish.verify import verify
from litmake.records.archive import Manifest
from litmake.records.errors import ArtifactError, InputError, LitmakeError
from litmake.store import layout
from litmake.store.artifacts import load
from litmake.text.wording import some


@dataclass
class Outcome:
    faults: list[str] = field(default_factory=list)
    sentences: int = 0
    files: int = 0
    """How many were held to an archive's checksums."""
    trusted: int = 0
    """Quotes whose papers the archive leaves out."""


def verify_path(path: Path) -> Outcome:
    if not path.is_file():
        return _verify_folder(path)
    with TemporaryDirectory(prefix="litmake") as scratch:
        folder = Path(scratch)
        names = unpack(path, folder)
        if not is_unpacked(folder):
            raise InputError(
                f"{path} has no {MANIFEST} at its root, so litmake did not pack it. "
                "Unpack it, and verify the run's folder."
            )
        try:
            outcome = _verify_folder(folder)
        except LitmakeError as error:
            raise InputError(str(error).replace(scratch, str(path))) from None
        unlisted = sorted(set(names) - {CHECKSUMS, *read_checksums(folder)})
    outcome.faults = [fault.replace(scratch, str(path)) for fault in outcome.faults]
    outcome.faults += [f"{name} has no checksum: it was added to the archive" for name in unlisted]
    return outcome


def adopt(folder: Path, replay: bool) -> None:
    """A build makes the folder a run of its own, which the archive's account no longer fits.

    Derived files may have been deleted and typed ones edited, so a replay only checks the store.
    """
    manifest = _manifest(folder) if (folder / MANIFEST).exists() else None
    if replay and manifest and not manifest.replayable:
        raise InputError(
            f"This archive was packed with `archive_texts: {manifest.texts}`, so it lacks what a "
            f"replay needs; see {GUIDE}. Ask for a full one, or build from a library of your own."
        )
    digests = read_checksums(folder) if replay and (folder / CHECKSUMS).exists() else {}
    stored = {name: due for name, due in digests.items() if name.startswith(f"{layout.STORE}/")}
    if faults := list(checksum_faults(folder, stored)):
        raise InputError(f"{folder} is not as it was archived: {some(faults)}. Unpack it again.")
    for name in (GUIDE, CRATE, MANIFEST, CHECKSUMS):
        (folder / name).unlink(missing_ok=True)


def _manifest(folder: Path) -> Manifest:
    try:
        return load(folder / MANIFEST, Manifest)
    except ArtifactError as error:
        cause = str(error).removesuffix(" Build the run again.")
        raise ArtifactError(cause + " Get a whole copy." * (cause != str(error))) from None


def _verify_folder(folder: Path) -> Outcome:
    outcome, withheld = Outcome(), []
    if is_unpacked(folder):
        withheld, digests = _manifest(folder).withheld, read_checksums(folder)
        outcome.faults, outcome.files = list(checksum_faults(folder, digests)), len(digests)
    named = {fault.partition(" ")[0] for fault in outcome.faults}
    outcome.faults += [f for f in store_faults(folder) if f.partition(" ")[0] not in named]
    try:
        store = QuotesOnly(folder, withheld) if withheld else None
        faults, outcome.sentences = verify(folder, store)
    except LitmakeError:
        if outcome.faults:  # they say which file is to blame
            return outcome
        raise
    outcome.faults += faults
    outcome.trusted = sum(map(len, store.quotes.values())) if store else 0
    return outcome
