"""The SPEC's `sources`: the user's word on particular DOIs, files and records."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath

from litmake.matching.keys import source_id
from litmake.readers.exports.csl_json import record_from_csl
from litmake.records.errors import InputError
from litmake.records.library import Record
from litmake.records.spec import Override
from litmake.text.dois import normalise_doi


class Overrides:
    """A key is a DOI, a file, a citation key, a source id, or `file#line` for one record."""

    def __init__(self, overrides: Mapping[str, Override], records: list[Record]) -> None:
        self._named: dict[str, list[str]] = defaultdict(list)
        for record in records if overrides else []:
            for name in _names(record):
                self._named[name].append(record.id)
        self._by_record: dict[str, list[Override]] = defaultdict(list)
        self.joins: list[tuple[str, str]] = []
        self.splits: list[tuple[str, str]] = []
        self.unmatched: list[str] = []
        for key, override in overrides.items():
            for own in self._find(key):
                self._by_record[own].append(override)
                self.joins += self._pairs(own, override.same_as)
                self.splits += self._pairs(own, override.different_from)

    def _find(self, key: str) -> list[str]:
        path = PurePosixPath(key.replace("\\", "/"))
        tails = ("/".join(path.parts[start:]) for start in range(len(path.parts)))
        for name in (key, normalise_doi(key), *tails):
            if name in self._named:
                return self._named[name]
        if key not in self.unmatched:
            self.unmatched.append(key)
        return []

    def _pairs(self, own: str, keys: list[str]) -> list[tuple[str, str]]:
        return [(own, other) for key in keys for other in self._find(key) if other != own]

    def corrected(self, record: Record) -> Record:
        for override in self._by_record.get(record.id, []):
            if override.metadata:
                record = record.model_copy(update=_changes(override, record))
        return record

    def include(self, records: list[Record]) -> bool | None:
        """Forcing one version of a work out outweighs forcing another in."""
        return min((o.include for o in self._of(records) if o.include is not None), default=None)

    def tier(self, records: list[Record]) -> int | None:
        return max((o.tier for o in self._of(records) if o.tier), default=None)

    def _of(self, records: list[Record]) -> list[Override]:
        return [override for record in records for override in self._by_record.get(record.id, [])]


def _names(record: Record) -> set[str]:
    file, base = record.file, PurePosixPath(record.file).name
    places = {f"{name}#{record.custom.line}" for name in (file, base) if record.custom.line}
    return {record.doi, file, base, record.citation_key, source_id(record), *places} - {""}


def _changes(override: Override, record: Record) -> dict[str, object]:
    given = {key.lower(): value for key, value in override.metadata.items()}
    try:
        parsed = record_from_csl({"title": record.title or "?", "type": record.type} | given)
    except ValueError as error:
        raise InputError(f"SPEC.md: `metadata` for {record.file}: {error}.") from None
    kept = {"id", "file", "custom"} | (set() if "title" in given else {"title"})
    return {name: value for name, value in parsed if value and name not in kept}
