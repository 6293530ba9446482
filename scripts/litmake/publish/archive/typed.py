"""The files that the user typed, without what is private and with the same effect."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from litmake.publish.archive.privacy import Privacy, is_absolute, map_strings
from litmake.records.errors import InputError
from litmake.records.settings import as_list
from litmake.scope.spec_file import SpecFile, read_spec, read_text
from litmake.store import layout
from litmake.text.yaml import parse_yaml

_PATH_SETTINGS = ("research_dir", "library", "retractions", "csl", "start_from")


def paths_in(typed: SpecFile) -> list[str]:
    named = (path for key in _PATH_SETTINGS for path in as_list(typed.settings.get(key)))
    return [path for path in (*named, *typed.spec.sources) if is_absolute(str(path))]


def shareable_spec(path: Path, privacy: Privacy, notes_matter: bool) -> bytes:
    """As it was typed, where that can be. What a model was told must stay, or no replay works."""
    typed, text = read_spec(path), read_text(path)
    sources = {privacy.redact(k) if is_absolute(k) else k: v for k, v in typed.spec.sources.items()}
    wanted = SpecFile(
        typed.spec.model_copy(update={"sources": sources}),
        map_strings(typed.settings, privacy.redact),
        typed.notes if notes_matter else privacy.redact(typed.notes).strip(),
    )
    redacted = privacy.redact(text)
    if not _reads_as(redacted, wanted):
        keys = wanted.spec.model_dump(mode="json", exclude_unset=True) | _given(wanted.settings)
        front = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True)
        return f"---\n{front}---\n\n{wanted.notes}\n".encode()
    return path.read_bytes() if redacted == text else redacted.encode()


def shareable_decisions(path: Path, privacy: Privacy) -> bytes:
    """Only its comments can change, since a decision is part of its jobs' store keys."""
    text = read_text(path)
    redacted = privacy.redact(text)
    try:
        same = redacted != text and parse_yaml(redacted, "") == parse_yaml(text, "")
    except InputError:
        same = False
    return redacted.encode() if same else path.read_bytes()


def _reads_as(text: str, wanted: SpecFile) -> bool:
    with TemporaryDirectory() as folder:
        (path := Path(folder, layout.SPEC)).write_bytes(text.encode())
        try:
            spec, settings, notes = read_spec(path)
        except InputError:
            return False
    return (spec, _given(settings), notes) == (wanted.spec, _given(wanted.settings), wanted.notes)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value not in (None, "")}
