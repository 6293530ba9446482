"""Writing a zip that is the same for the same files, and opening one that nobody vouches for."""

import os
import shutil
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from litmake.publish.archive.checksums import is_inside
from litmake.records.errors import InputError
from litmake.store.files import PARTIAL_SUFFIX
from litmake.text.normalise import shorten

MAX_FILES = 1_000_000
MAX_BYTES = 20 * 10**9
MAX_GROWTH = 100
"""How many times its own size an archive may unpack to, once that is over `_SMALL`."""
_SMALL = 50 * 10**6
_MAX_DEPTH, _LONGEST_NAME = 20, 1000
_ENCRYPTED = 1
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


@contextmanager
def writing(path: Path) -> Iterator[Callable[[str, bytes], None]]:
    """Gives a function that adds a file. The zip only gets its name once it is whole."""
    partial = path.with_name(f".{path.name}{PARTIAL_SUFFIX}")
    try:
        with partial.open("wb") as file:
            with ZipFile(file, "w") as archive:
                yield lambda name, data: archive.writestr(_entry(name), data, ZIP_DEFLATED)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def unpack(path: Path, folder: Path) -> list[str]:
    """Names the files. Nothing is written until every name and size has been looked at."""
    try:
        archive = ZipFile(path)
    except _DAMAGE:
        raise InputError(
            f"{path} is not a whole zip file: it was cut short, or is something else. "
            "Get a whole copy."
        ) from None
    with archive:
        if reason := next(_objections(archive.infolist(), path.stat().st_size), ""):
            raise InputError(f"{path} is refused, and nothing was unpacked: {reason}.")
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        for entry in entries:
            try:
                _extract(archive, entry, folder / entry.filename)
            except _DAMAGE:
                raise InputError(
                    f"{path} is damaged: {entry.filename} does not match its checksum. "
                    "Get a whole copy."
                ) from None
    return [entry.filename for entry in entries]


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry


def _extract(archive: ZipFile, entry: ZipInfo, target: Path) -> None:
    """`zipfile` stops at the size that the entry declares, so a false one gains nothing."""
    if entry.header_offset < 0:
        raise BadZipFile
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as source, target.open("xb") as copy:
        shutil.copyfileobj(source, copy)


def _objections(entries: list[ZipInfo], size: int) -> Iterator[str]:
    if len(entries) > MAX_FILES:
        yield f"it has over {MAX_FILES:,} entries"
    unpacked = sum(entry.file_size for entry in entries)
    if unpacked > (limit := min(MAX_BYTES, max(_SMALL, MAX_GROWTH * size))):
        yield f"it would unpack to {unpacked:,} bytes, and one of its size may give {limit:,}"
    files: set[str] = set()
    folders: set[str] = set()
    for entry in entries:
        name = entry.orig_filename.removesuffix("/")
        shown = repr(shorten(name, 200))
        if fault := _entry_fault(entry, name):
            yield f"{shown} {fault}"
        parents = {str(parent) for parent in PurePosixPath(name).parents}
        if name in files or parents & files or (name in folders and not entry.is_dir()):
            yield f"{shown} clashes with another entry"
        folders |= parents
        (folders if entry.is_dir() else files).add(name)


def _entry_fault(entry: ZipInfo, name: str) -> str:
    if not is_inside(name):
        return "leads outside the archive, or is not a plain path"
    if name.count("/") >= _MAX_DEPTH or len(name) > _LONGEST_NAME:
        return f"is over {_MAX_DEPTH} levels deep or {_LONGEST_NAME:,} characters long"
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link or a device"
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is encrypted, or compressed in a way that litmake does not use"
    return ""
