"""Base classes of every record."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 1


class Model(BaseModel):
    """Refuses unknown fields, and is written under its public field names."""

    model_config = ConfigDict(
        extra="forbid",
        validate_by_name=True,
        validate_by_alias=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Artifact(Model):
    """A JSON file of a run, described by `schemas/<schema_name>.schema.json`."""

    schema_name: ClassVar[str]

    format_version: int = FORMAT_VERSION
