"""Reading SPEC.md: its YAML, and the prose around it."""

import re
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from litmake.records.errors import InputError
from litmake.records.settings import Settings
from litmake.records.spec import Spec
from litmake.scope.validation import refuse_unknown, validate
from litmake.store import layout
from litmake.text.decode import decode
from litmake.text.normalise import slugify
from litmake.text.yaml import parse_yaml

MAX_TEXT_BYTES = 2_000_000
_LONGEST_UNIT_ID = 50
_RULE = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}(?:```|~~~).*", re.MULTILINE)
_SPEC_KEY = re.compile(
    r"""^[ \t{"']*(?:research_\w+|deliverables|user_context)[ \t"']*:""", re.MULTILINE
)


class SpecFile(NamedTuple):
    spec: Spec
    settings: dict[str, Any]
    notes: str


def read_text(path: Path) -> str:
    """A file that the user typed."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError(f"{path} is over {MAX_TEXT_BYTES:,} bytes. Shorten it.")
        return unicodedata.normalize("NFC", decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def read_spec(path: Path) -> SpecFile:
    text = read_text(path).replace("\u00a0", " ")
    source, first_line, notes = _yaml_in(text)
    values = parse_yaml(source, str(path), first_line)
    if not isinstance(values, dict):
        raise InputError(
            f"{path} holds no YAML keys. Put them between two `---` lines; "
            "`litmake new` writes an example."
        )
    refuse_unknown(values, [*Spec.model_fields, *Settings.model_fields], str(path))
    settings = {key: values.pop(key) for key in list(values) if key in Settings.model_fields}
    spec = validate(Spec, values, str(path))
    _check_units(spec, path)
    return SpecFile(spec, settings, notes)


def unit_id(name: str) -> str:
    """The unit's folder. It stays short enough for any file system."""
    return slugify(name).encode()[: _LONGEST_UNIT_ID * 2].decode(errors="ignore").strip("-")


def _yaml_in(text: str) -> tuple[str, int, str]:
    """The YAML, the number of its first line, and the prose around it."""
    for border in (_RULE, _FENCE):
        for opening, closing in pairwise(border.finditer(text)):
            block = text[opening.end() + 1 : closing.start()]
            if _SPEC_KEY.search(block) and not re.search("^(?:```|~~~)", block, re.MULTILINE):
                notes = f"{text[: opening.start()]}\n{text[closing.end() :]}".strip()
                return block, text.count("\n", 0, opening.end()) + 2, notes
    return text, 1, ""


def _check_units(spec: Spec, path: Path) -> None:
    taken = {"", layout.ANSWER, layout.SUMMARY}
    for unit in spec.research_units:
        if (folder := unit_id(unit.name)) in taken:
            raise InputError(
                f"{path}: the unit `{unit.name}` would get the folder name `{folder}`, which is "
                "empty or already in use. Rename the unit."
            )
        taken.add(folder)
