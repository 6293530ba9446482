"""The arguments of an editor's tools, and their result."""

from pydantic import Field

from litmake.engines.tasks.views import FindingView
from litmake.records.base import Model


class Words(Model):
    words: str


class SearchTerms(Model):
    terms: list[str] = Field(description="Alternatives, each a word or a short phrase.")


class Named(Model):
    paper: str = Field(description="A source id or a DOI.")


class Reading(Named):
    words: str = Field(default="", description="What to look for in it.")


class Wanted(Named):
    unit: str = Field(default="", description="The id of the unit to read it for.")
    terms: list[str] = Field(default=[], description="Its topic, if that is not the unit's.")


class Listed(Model):
    paper: str
    label: str
    title: str
    abstract: str = ""


class Result(Model):
    note: str = ""
    findings: list[FindingView] = []
    computed: list[str] = []
    papers: list[Listed] = []
    passages: list[str] = []
