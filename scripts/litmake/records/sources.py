"""Sources: one item for each distinct work."""

from typing import ClassVar, Literal

from pydantic import ConfigDict, Field, RootModel

from litmake.records.base import FORMAT_VERSION, Model
from litmake.records.csl import Item
from litmake.records.library import Record

Access = Literal["FULLTEXT", "ABSTRACT_ONLY", "PAYWALLED"]
Retraction = Literal["clean", "retracted", "concern", "unchecked"]
SourceType = Literal["ACADEMIC", "PRACTITIONER", "OTHER"]
Exclusion = Literal[
    "irrelevant", "unscreened", "no_unit", "retracted", "notice", "metadata", "constraint", "user",
    "passed_over",
]  # fmt: skip

FULLTEXT_SECTIONS = 3


def access_of(record: Record) -> Access:
    if record.custom.body_sections >= FULLTEXT_SECTIONS:
        return "FULLTEXT"
    return "ABSTRACT_ONLY" if record.custom.text or record.abstract else "PAYWALLED"


class Standing(Model):
    """What curation decided about a work."""

    format_version: int = FORMAT_VERSION
    status: Literal["included", "excluded"]
    reason: str
    exclusion: Exclusion | None = None
    units: list[str] = []
    type: SourceType
    type_reason: str = ""
    tier: int = Field(ge=1, le=3)
    tier_reason: str = ""
    access: Access
    retraction: Retraction
    files: list[str] = []
    aliases: list[str] = []
    """Ids that the records merged into this one would have had."""
    text: str = ""
    """Digest of its `Paper` in the store; empty if it has no text beyond its abstract."""
    registration: str = ""
    """The registration that the paper gives as its own. Papers that share one are one study."""
    pooled: bool = False
    """A review or a pooled analysis of other studies."""
    maker_of: str = ""
    """The option whose maker published it, judged by name."""
    licence: str = ""
    fetched_from: str = ""
    version: str = ""
    """With `licence`, these describe the open copy that was read, if one was fetched."""
    foundational: bool = False
    """Older than the recency limit, and kept because it is much cited."""
    background: bool = False
    """A loop read it for a theory or a method. It is not about the question, and is not counted."""


class Source(Item):
    custom: Standing

    @property
    def study(self) -> str:
        """The same for all papers that report one study."""
        return self.custom.registration or self.id


class Sources(RootModel[list[Source]]):
    model_config = ConfigDict(defer_build=True, serialize_by_alias=True)
    schema_name: ClassVar[str] = "sources"

    def by_id(self) -> dict[str, Source]:
        return {source.id: source for source in self.root}

    def included(self) -> list[Source]:
        return [source for source in self.root if source.custom.status == "included"]
