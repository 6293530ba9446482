"""Listing and hashing the user's files, which are only ever read."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from litmake.records.errors import InputError
from litmake.records.inputs import LibraryFile
from litmake.store.files import file_digest, write_file

MAX_FILE_BYTES = 200_000_000
_CLUTTER = {"Thumbs.db", "desktop.ini", "__MACOSX"}


class Digests:
    """Hashes a file again only if its size, times or inode have changed."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._seen: dict[str, str] = {}
        self.paths: dict[str, str] = {}
        """The path of each file that was hashed, by digest."""
        try:
            self._known: dict[str, str] = dict(json.loads(cache.read_bytes()))
        except (OSError, ValueError, TypeError):
            self._known = {}

    def of(self, path: Path) -> str:
        stat = path.stat()
        key = f"{stat.st_ino}:{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"
        found = self._seen[key] = self._known.get(key) or file_digest(path)
        self.paths[found] = str(path)
        return found

    def save(self) -> None:
        if self._seen != self._known:
            write_file(self._cache, json.dumps(self._seen))


def list_library(
    entries: list[str], folder: Path, digests: Digests, optional: bool = False
) -> list[LibraryFile]:
    """Every file under each entry, by name. Hidden files are passed over.

    An `optional` library may be empty, and its default folder may be missing.
    """
    files: dict[str, LibraryFile] = {}
    for number, entry in enumerate(entries, 1):
        if LibraryFile(name=entry).is_url:
            problem = "`online: false` fetches no URL; save the page or PDF in the library"
            files[entry] = LibraryFile(name=entry, problem=problem)
            continue
        root = (folder / Path(entry).expanduser()).resolve()
        if optional and entry == "library" and not root.exists():
            continue
        if not root.exists():
            raise InputError(
                f"The library {root} does not exist. Make it and put papers in it, or correct "
                "`library` (a path is relative to the SPEC, or absolute)."
            )
        if folder.is_relative_to(root):
            raise InputError(
                f"The library {root} holds the run's own folder, so its reports would be read as "
                "papers. Move the papers to a folder of their own."
            )
        for path in _walk(root):
            relative = path.relative_to(root).as_posix() if path != root else path.name
            name = os.fsencode(relative).decode(errors="backslashreplace")
            name = f"{number}/{name}" if name in files else name
            files[name] = _describe(name, path, digests)
    if not (files or optional):
        raise InputError(
            f"The library is empty ({', '.join(entries) or 'none is named'}, from {folder}). "
            "Put papers or reference exports there, point `library` at them, or search online "
            "with `online: true` and `search: true`."
        )
    return [files[name] for name in sorted(files)]


def _walk(root: Path) -> Iterator[Path]:
    waiting, visited = [root], set()
    while waiting:
        path = waiting.pop()
        if not path.is_dir() or not os.access(path, os.R_OK | os.X_OK):
            yield path
        elif (real := path.resolve()) not in visited:  # links can form a loop
            visited.add(real)
            shown = (p for p in path.iterdir() if p.name[0] != "." and p.name not in _CLUTTER)
            waiting += sorted(shown, reverse=True)


def _describe(name: str, path: Path, digests: Digests) -> LibraryFile:
    try:
        if not path.is_file():
            return LibraryFile(name=name, problem="it is a broken link or not a readable file")
        if path.stat().st_size > MAX_FILE_BYTES:
            problem = f"it is over {MAX_FILE_BYTES // 10**6} MB; split it or save a smaller copy"
            return LibraryFile(name=name, problem=problem)
        return LibraryFile(name=name, sha256=digests.of(path))
    except OSError as error:
        return LibraryFile(name=name, problem=f"it cannot be opened ({error.strerror})")
