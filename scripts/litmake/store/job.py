"""What a step is given to work with."""

import sys
from pathlib import Path

from litmake.records.base import Artifact
from litmake.records.engine import EngineChoice
from litmake.records.inputs import Session
from litmake.records.sources import Sources
from litmake.store import layout
from litmake.store.artifacts import Stored, dump, load
from litmake.store.files import file_digest, write_file
from litmake.store.runlog import RunLog
from litmake.store.shelves import Store
from litmake.text.digest import digest
from litmake.text.normalise import tidy


class Job:
    """One step at work in a run's folder. Paths are those of `layout`."""

    def __init__(
        self, folder: Path, name: str, session: Session, engine: EngineChoice | None, code: str
    ) -> None:
        self.folder, self.session, self.engine, self.code = folder, session, engine, code
        self.store = Store(folder / layout.STORE)
        self.log = RunLog(folder / layout.RUNLOG, job=name)
        self.read: dict[str, str] = {}
        self.written: dict[str, str] = {}
        """With `read`, the digest of each file that the job touched."""

    def load(self, path: str, kind: type[Stored]) -> Stored:
        artifact = load(self.folder / path, kind)
        self.read[path] = file_digest(self.folder / path)
        return artifact

    def text(self, path: str) -> str:
        data = (self.folder / path).read_bytes()
        self.read[path] = digest(data)
        return data.decode()

    def load_each(self, pattern: str, kind: type[Stored], units: list[str]) -> list[Stored]:
        return [self.load(pattern.format(unit=unit), kind) for unit in units]

    def save(self, path: str, artifact: Artifact | Sources) -> None:
        self.write(path, dump(artifact, Path(path)))

    def write(self, path: str, content: str | bytes) -> None:
        write_file(self.folder / path, content)
        self.written[path] = digest(content)

    def tell(self, message: str) -> None:
        """Say something on screen, and in the log."""
        print(f"litmake: {tidy(message)}", file=sys.stderr)
        self.log.write("notice", message=message)
