"""`logs/runlog.ndjson`: a line for each step, gate check and outside call."""

import fcntl
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from litmake.records.base import FORMAT_VERSION


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class RunLog:
    """Safe to share between threads and jobs. `context` is added to every line."""

    def __init__(self, path: Path, **context: str) -> None:
        self._path, self._context = path, context

    @property
    def job(self) -> str:
        return self._context.get("job", "")

    def write(self, event: str, **fields: Any) -> None:
        entry = {"time": now(), "event": event, **self._context, **fields}
        line = json.dumps({**entry, "format_version": FORMAT_VERSION}) + "\n"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            if file.seek(0, 2):
                file.seek(-1, 2)
                if file.read(1) != b"\n":  # a kill or a full disk cut the last line short
                    line = "\n" + line
            file.write(line.encode())

    def began(self) -> str | None:
        """The time of the first line."""
        return next((entry.get("time") for entry in self.read()), None)

    def read(self) -> list[dict[str, Any]]:
        """Every whole line."""
        entries = []
        for line in self._path.read_bytes().splitlines() if self._path.exists() else []:
            try:
                entries.append(json.loads(line))
            except ValueError:
                continue
        return entries
