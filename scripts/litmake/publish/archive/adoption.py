"""Starting to build in an unpacked archive."""

from pathlib import Path

from litmake.publish.archive.checksums import (
    CHECKSUMS,
    CRATE,
    GUIDE,
    MANIFEST,
    checksum_faults,
    read_checksums,
    read_manifest,
)
from litmake.records.errors import InputError
from litmake.store import layout
from litmake.text.wording import some


def adopt(folder: Path, replay: bool) -> None:
    """A build makes the folder a run of its own, which the archive's account no longer fits.

    Derived files may have been deleted and typed ones edited, so a replay only checks the store.
    """
    manifest = read_manifest(folder) if (folder / MANIFEST).exists() else None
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
