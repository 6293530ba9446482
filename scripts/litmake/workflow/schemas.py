"""Generates `schemas/` from the models: `python -m litmake.workflow.schemas`."""

import json
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from litmake import records
from litmake.records.base import Artifact
from litmake.records.sources import Sources
from litmake.store.artifacts import schema_path
from litmake.store.files import write_file


def schemas() -> dict[str, str]:
    """The text of each schema, by name."""
    for module in iter_modules(records.__path__):
        import_module(f"litmake.records.{module.name}")
    kinds: list[type[Artifact] | type[Sources]] = [Sources, *_subclasses(Artifact)]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        kind.schema_name: json.dumps(dialect | kind.model_json_schema(), indent=1) + "\n"
        for kind in kinds
        if hasattr(kind, "schema_name")
    }


def _subclasses(kind: type[Artifact]) -> Iterator[type[Artifact]]:
    for child in kind.__subclasses__():
        yield child
        yield from _subclasses(child)


if __name__ == "__main__":
    for name, text in schemas().items():
        write_file(schema_path(name), text)
