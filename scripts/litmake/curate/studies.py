"""Which papers report the same study, and which report other people's."""

import re

from litmake.records.library import Record
from litmake.records.papers import Paper
from litmake.store.resources import config_data
from litmake.text.normalise import squash
from litmake.text.terms import Terms

_NEAR = 150


def is_pooled(record: Record) -> bool:
    labels = record.custom.publication_types
    if any(label.lower() == "review" for label in labels):
        return True
    kinds = config_data("sources.yaml")
    named = Terms(kinds["pooled"]).occur_in(" ; ".join([record.title, *labels]))
    return named or Terms(kinds["pooled_in_abstract"]).occur_in(record.abstract)


def own_registration(record: Record, paper: Paper) -> str:
    """The one registry number in the title or abstract, or else that the methods call its own."""
    kinds = config_data("sources.yaml")
    number = re.compile("|".join(kinds["registries"]))
    own = re.compile(kinds["own_registration"], re.IGNORECASE)
    found = number.findall(f"{record.title} {record.abstract}") or [
        match.group()
        for passage in paper.passages
        if passage.part in ("methods", "other")
        for match in number.finditer(passage.text)
        if own.search(passage.text, max(match.start() - _NEAR, 0), match.end() + _NEAR)
    ]
    numbers = {squash(text).upper() for text in found}
    return numbers.pop() if len(numbers) == 1 else ""
