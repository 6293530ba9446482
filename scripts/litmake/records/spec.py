"""A SPEC, as lenient about shapes as people are when they type one."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from litmake.records.base import FORMAT_VERSION, Model
from litmake.records.settings import Texts, as_list, lower_case

MAX_UNITS = 5


def _terms(value: Any) -> Any:
    """Terms may be typed on one line, parted by a comma or semicolon and a space."""
    if isinstance(value, str):
        value = value.replace("; ", ", ").split(", ")
    return [term for term in as_list(value) if term]


def _upper_case(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


Terms = Annotated[list[str], BeforeValidator(_terms)]
Text = Annotated[str, Field(min_length=1, max_length=2000)]
Deliverable = Annotated[
    Literal["VERDICT", "REPORT", "COMPARISON", "BLUEPRINT", "BIBLIOGRAPHY", "REVIEW"],
    BeforeValidator(_upper_case),
]


class Typed(Model):
    """A key with nothing after it is a key left out."""

    model_config = ConfigDict(str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v for k, v in value.items() if v is not None or k not in cls.model_fields}
        return cls._from_text(value)

    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return value


class Named(Typed):
    name: Text

    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class SpecConcept(Named):
    synonyms: Terms = []
    members: Terms = []


class SpecUnit(Named):
    key_terms: Terms = []
    outcomes: Annotated[list[SpecConcept], BeforeValidator(as_list)] = []


class UserContext(Typed):
    use_case: Text
    constraints: Texts = []
    expertise: str = ""


class Excluded(Typed):
    terms: Texts = []
    perspectives: Texts = []
    authors: Texts = []
    venues: Texts = []
    dois: Texts = []

    @classmethod
    def _from_text(cls, value: Any) -> Any:
        """A bare list may hold anything, so each entry is tried as every kind."""
        return dict.fromkeys(("terms", "authors", "venues", "dois"), value)


class Constraints(Typed):
    time_period: str = ""
    excluded: Excluded = Field(default_factory=Excluded)


class Override(Typed):
    """The user's word on one DOI or file."""

    include: bool | None = None
    tier: int | None = Field(default=None, ge=1, le=3)
    metadata: dict[str, Any] = {}
    same_as: Texts = []
    different_from: Texts = []

    @classmethod
    def _from_text(cls, value: Any) -> Any:
        words = {"include": True, "in": True, "exclude": False, "out": False}
        word = lower_case(value)
        return {"include": words.get(word, word)} if isinstance(word, str) else value


class Spec(Typed):
    format_version: int = Field(default=FORMAT_VERSION, le=FORMAT_VERSION)
    research_question: Text
    research_units: Annotated[
        list[SpecUnit], BeforeValidator(as_list), Field(min_length=1, max_length=MAX_UNITS)
    ]
    deliverables: Annotated[list[Deliverable], BeforeValidator(as_list), Field(min_length=1)]
    user_context: UserContext
    options: Annotated[list[SpecConcept], BeforeValidator(_terms)] = []
    success_criteria: Texts = []
    in_scope: Texts = []
    out_of_scope: Texts = []
    constraints: Constraints = Field(default_factory=Constraints)
    key_search_terms: Terms = []
    domain_hint: Literal["fast_moving", "scientific", "historical"] | None = None
    contested: bool = False
    stakes: Literal["simple", "medium", "complex", "high"] | None = None
    sources: dict[str, Override] = {}
