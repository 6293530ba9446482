"""What a build hands to its jobs on a cluster.

Snakemake reads the Snakefile again on each node. By then the SPEC, the date and the receipts may
have changed, so a node decides nothing: it takes its setup and its order from the build.
"""

import os
import secrets
import shutil
from pathlib import Path

from litmake.records.base import Model
from litmake.records.errors import InputError
from litmake.records.inputs import Inputs
from litmake.records.settings import Preset, Settings
from litmake.records.spec import Spec
from litmake.scope.listing import Digests
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.store.files import write_file, write_if_changed

HANDOUT = "LITMAKE_HANDOUT"
"""The environment variable that holds the handout's path. A cluster's jobs inherit it."""

_HANDOUTS = f"{layout.PRIVATE}/handouts"
_SETUP = "setup.json"


class _Setup(Model):
    folder: Path
    spec: Spec
    notes: str
    settings: Settings
    preset: Preset
    inputs: Inputs


class Handout:
    """A folder that lasts for one build. Its name is new, so no node can have an old one cached."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @classmethod
    def publish(cls, setup: Setup) -> "Handout":
        path = setup.folder / _HANDOUTS / secrets.token_hex(8)
        handed = _Setup(**{name: getattr(setup, name) for name in _Setup.model_fields})
        write_file(path / _SETUP, handed.model_dump_json())
        os.environ[HANDOUT] = str(path)
        return cls(path)

    def setup(self) -> Setup:
        try:
            handed = _Setup.model_validate_json((self._path / _SETUP).read_bytes())
        except FileNotFoundError:
            raise InputError(
                f"{self._path} is missing: the build that submitted this job has ended, or this "
                "node does not share the run's folder."
            ) from None
        return Setup(**dict(handed), digests=Digests(self._path / "digests.json"))

    def assign(self, job: str, order_file: str) -> None:
        write_if_changed(self._path / job, order_file)

    def order_file(self, job: str) -> str:
        """Empty for a job that is not for a node."""
        path = self._path / job
        return path.read_text(encoding="utf-8") if path.exists() else ""


def withdraw_handouts(folder: Path) -> None:
    """Jobs that an ended build left in the queue then stop before they touch anything."""
    shutil.rmtree(folder / _HANDOUTS, ignore_errors=True)
