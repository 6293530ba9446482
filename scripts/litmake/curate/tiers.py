"""A source's type and tier, each with its reason."""

from litmake.matching.versions import is_preprint
from litmake.records.library import Record
from litmake.records.sources import SourceType
from litmake.store.resources import config_data
from litmake.text.terms import Terms


def type_of(record: Record) -> tuple[SourceType, str]:
    kinds = config_data("sources.yaml")
    reason = "a preprint" if is_preprint(record) else f"its record's type is {record.type}"
    if record.type in kinds["academic"] or is_preprint(record):
        return "ACADEMIC", reason
    return ("PRACTITIONER" if record.type in kinds["practitioner"] else "OTHER"), reason


def tier_of(record: Record) -> tuple[int, str]:
    kinds = config_data("sources.yaml")
    if is_preprint(record):
        if record.custom.affiliated is False:
            return 3, "a preprint whose authors show no affiliation"
        return 2, "a preprint"
    if record.type == "article-journal":
        if (cited := record.custom.venue_citedness) is not None:
            return 1 if cited > 1 else 2, f"its journal's two-year mean citedness is {cited:.2f}"
        if record.pmid or record.pmcid:
            return 1, "a journal article indexed in PubMed"
        return 2, "a journal article with no sign of PubMed indexing"
    if record.type == "paper-conference":
        major = Terms(kinds["major_conferences"]).find(record.container_title)
        return (1, f"a major conference ({major[0].term})") if major else (2, "a conference paper")
    if record.type == "thesis" and any(word in record.genre.lower() for word in kinds["doctoral"]):
        return 1, "a doctoral thesis"
    if record.type in kinds["academic"] or record.type in ("report", "standard"):
        return 2, f"a scholarly or technical work ({record.type})"
    return 3, f"not a scholarly publication ({record.type})"
