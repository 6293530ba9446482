"""The cited sources for a reference manager."""

from litmake.publish.citations import csl_json
from litmake.publish.pandoc import pandoc
from litmake.records.sources import Source
from litmake.text.normalise import tidy

_RIS_TYPES = {
    "article-journal": "JOUR",
    "paper-conference": "CPAPER",
    "book": "BOOK",
    "chapter": "CHAP",
    "thesis": "THES",
    "report": "RPRT",
    "patent": "PAT",
    "webpage": "ELEC",
    "post-weblog": "BLOG",
}


def bibtex(sources: list[Source]) -> bytes:
    """Under the user's own citation keys, where they are valid and tell the sources apart."""
    keys = [source.citation_key for source in sources]
    keyed = (
        source.model_copy(update={"id": key}) if _is_usable(key, keys) else source
        for source, key in zip(sources, keys, strict=True)
    )
    return pandoc(csl_json(keyed), "-f", "csljson", "-t", "bibtex")


def _is_usable(key: str, keys: list[str]) -> bool:
    return keys.count(key) == 1 and bool(key) and all(c.isalnum() or c in "_-:./+" for c in key)


def ris(sources: list[Source]) -> str:
    return "".join(map(_ris_record, sources))


def _ris_record(source: Source) -> str:
    first_page, _, last_page = source.page.partition("-")
    fields = [
        ("TY", _RIS_TYPES.get(source.type, "GEN")),
        ("ID", source.id),
        *(("AU", ", ".join(filter(None, (a.surname, a.given, a.suffix)))) for a in source.author),
        ("TI", source.title),
        ("T2", source.container_title),
        ("PY", str(source.year or "")),
        ("VL", source.volume),
        ("IS", source.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", source.publisher),
        ("DO", source.doi),
        ("UR", source.url),
    ]
    return "".join(f"{tag}  - {tidy(value)}\n" for tag, value in fields if value) + "ER  - \n\n"
