"""`store/inputs.json`: what a run was built from. With `replay` it stands in for the files."""

from datetime import date
from typing import Any, ClassVar

from litmake.records.base import Artifact, Model
from litmake.records.decisions import Decision
from litmake.records.engine import Runtime


class LibraryFile(Model):
    name: str
    """Relative to its library."""
    sha256: str = ""
    problem: str = ""
    """Why it cannot be opened."""

    @property
    def is_url(self) -> bool:
        return self.name.startswith(("http://", "https://"))


class Inputs(Artifact):
    schema_name: ClassVar[str] = "inputs"

    as_of: date
    settings: dict[str, Any]
    spec: dict[str, Any]
    library: list[LibraryFile]
    retractions: str = ""
    """Digest of the Retraction Watch file. The rows that matched are in `store/notices/`."""
    style: str = ""
    """The citation style's text, if the user gave one."""
    extras: list[str] = []
    """Which of `email`, `searxng` and `web_search` were set. Their values are not kept."""
    decisions: list[Decision] = []
    edits: dict[str, str] = {}
    """The user's text for a section."""
    start_from: str = ""
    """The text of the draft that the loops start from."""


class Session(Model):
    """What jobs need to know about this invocation, none of which can change a result."""

    runtime: Runtime
    files: dict[str, str]
    """The absolute path of a library or retractions file, by its digest."""
