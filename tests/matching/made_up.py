"""Invented records for the tests of matching."""

from litmake.matching.works import find_works
from litmake.records.csl import Issued
from litmake.records.library import Facts, Record
from litmake.text.names import parse_names

TITLE = "Night lighting and the foraging range of urban hedgehogs"
DOI = "10.5555/hedgehog"
NOWHERE = {"container_title": "", "volume": "", "issue": "", "page": ""}


def article(name, authors="Okafor, Ada; Lind, Per", year=2019, **changes):
    fields = {
        "title": TITLE,
        "container_title": "Journal of Urban Ecology",
        "volume": "12",
        "issue": "3",
        "page": "221-228",
        "file": "search.ris",
    }
    facts = {key: changes.pop(key) for key in list(changes) if key in Facts.model_fields}
    return Record(
        id=name,
        author=parse_names(authors),
        issued=Issued.on(year) if year else None,
        custom=Facts(**facts),
        **fields | changes,
    )


def preprint(name, **changes):
    fields = {"container_title": "bioRxiv", "doi": "10.5555/preprints.1", "year": 2017}
    return article(name, **NOWHERE | fields | changes)


def pdf(name, **changes):
    fields = {"authors": "", "year": 0, "file": f"{name}.pdf", "text": name, "body_sections": 4}
    return article(name, **NOWHERE | fields | changes)


def grouped(*records, **decisions):
    """The ids of each work's members, such as ["ab", "c"]."""
    works = find_works(records, **decisions).works
    return sorted("".join(sorted(member.id for member in work.members)) for work in works)


def doubted(*records, **decisions):
    return [pair.first + pair.second for pair in find_works(records, **decisions).doubtful]
