"""Running pandoc."""

import os
import re
import shutil
import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from litmake.records.errors import InputError

Node = dict[str, Any]
"""An element of pandoc's tree: its type under "t", and any content under "c"."""

_OLDEST = (3, 1)


@cache
def _program() -> str:
    """A recent pandoc on PATH, or else the one in the pypandoc-binary package."""
    if found := shutil.which("pandoc"):
        said = subprocess.run([found, "--version"], capture_output=True, text=True).stdout
        if tuple(map(int, re.findall(r"\d+", said)[:2])) >= _OLDEST:
            return found
    package = find_spec("pypandoc")
    if (
        package
        and package.origin
        and (path := Path(package.origin).parent / "files/pandoc").exists()
    ):
        return str(path)
    raise InputError("pandoc 3.1 or later is needed. Install it, or `pip install pypandoc-binary`.")


def pandoc(text: str, *arguments: str) -> bytes:
    result = subprocess.run(
        [_program(), *arguments],
        input=text.encode(),
        capture_output=True,
        env={**os.environ, "SOURCE_DATE_EPOCH": "946684800", "LANG": "C.UTF-8"},
    )
    if result.returncode:
        raise InputError(f"pandoc failed: {result.stderr.decode(errors='replace').strip()[:500]}")
    return result.stdout
