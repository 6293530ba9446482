"""What an archive says of itself, to people and to programs."""

import json
import mimetypes
import platform
import re
from collections.abc import Mapping
from contextlib import suppress
from importlib import metadata
from typing import Any
from urllib.parse import quote

from litmake.publish.archive.checksums import CHECKSUMS, CRATE, MANIFEST
from litmake.publish.pandoc import pandoc
from litmake.records.archive import Manifest
from litmake.records.sources import Source
from litmake.store import layout
from litmake.text import markdown as md
from litmake.text.wording import count

_RO_CRATE = "https://w3id.org/ro/crate/1.1"
_RIGHTS = (
    "The review's author decides how it may be reused. The papers' texts, abstracts and quotes "
    "stay under the terms of their own publishers."
)
_FORMATS = {
    "md": "text/markdown",
    "yaml": "application/yaml",
    "ndjson": "application/x-ndjson",
    "bib": "application/x-bibtex",
    "ris": "application/x-research-info-systems",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def versions() -> dict[str, str]:
    found = {
        "python": platform.python_version(),
        "pandoc": pandoc("", "--version").decode().split()[1],
    }
    with suppress(metadata.PackageNotFoundError):  # a checkout builds without being installed
        for need in ["litmake", *(metadata.requires("litmake") or [])]:
            with suppress(metadata.PackageNotFoundError):  # an extra
                name = re.split(r"[^\w.-]", need)[0]
                found[name] = metadata.version(name)
    return dict(sorted(found.items()))


def guide(manifest: Manifest, sources: list[Source]) -> str:
    withheld = [s for s in sources if s.custom.text in set(manifest.withheld)]
    replay = (
        "To build it again with no network, key or library, unpack it into `research/NAME/` and "
        "run `litmake run NAME --config replay=true`."
    )
    limits = (
        f"It was packed with `archive_texts: {manifest.texts}`, which left out "
        f"{count(len(manifest.withheld), 'full text')} and all replies of services and models, so "
        "it cannot be replayed. `litmake verify` still checks the checksums, each sentence against "
        "its quotes, each label and count, and the report against its JSON. It cannot check that "
        "a quote stands in a paper whose text was left out. Of the "
        f"{count(len(sources), 'included source')}, that is so for {len(withheld)}."
    )
    return md.page(
        f"# {md.escape(manifest.question)}",
        f"This is a literature review as of {manifest.as_of}, built by litmake. The report is "
        f"`{layout.DELIVERABLE}`. `{layout.INPUTS}` has the settings, and `{MANIFEST}` the "
        "versions of the programs.",
        f"To check it, run `litmake verify` on the zip or on this folder. `sha256sum --check "
        f"{CHECKSUMS}` checks the files alone.",
        replay if manifest.replayable else limits,
        md.bullets(md.escape(f"{s.label}. {s.title}") for s in withheld),
        _RIGHTS,
    )


def crate(manifest: Manifest, sources: list[Source], sizes: Mapping[str, int]) -> str:
    """RO-Crate 1.1. The store is one entity, since its entries mean nothing singly."""
    parts = [_file(name, size) for name, size in sizes.items() if not name.startswith("store/")]
    parts.append({"@id": "store/", "@type": "Dataset", "name": "Texts and replies, by hash"})
    works = [_work(source) for source in sources]
    root = {
        "@id": "./",
        "@type": "Dataset",
        "name": manifest.question,
        "description": f"A literature review as of {manifest.as_of}, with the evidence behind it.",
        "datePublished": str(manifest.finished),
        "license": _RIGHTS,
        "mainEntity": {"@id": layout.DELIVERABLE},
        "hasPart": _links(parts),
        "isBasedOn": _links(works),
        "mentions": {"@id": "#build"},
    }
    about = {"@id": CRATE, "@type": "CreativeWork", "about": {"@id": "./"}}
    graph = [about | {"conformsTo": {"@id": _RO_CRATE}}, root, *parts, *works, *_build(manifest)]
    return json.dumps({"@context": f"{_RO_CRATE}/context", "@graph": graph}, indent=1) + "\n"


def _build(manifest: Manifest) -> list[dict[str, Any]]:
    version = manifest.versions.get("litmake", "unknown")
    return [
        {
            "@id": "#build",
            "@type": "CreateAction",
            "name": "Building the review",
            "endTime": str(manifest.finished),
            "instrument": {"@id": "#litmake"},
            "object": {"@id": layout.SPEC},
            "result": {"@id": layout.DELIVERABLE},
        },
        {"@id": "#litmake", "@type": "SoftwareApplication", "name": "litmake", "version": version},
    ]


def _file(name: str, size: int) -> dict[str, Any]:
    kind = _FORMATS.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "text/plain"
    facts = {"name": name, "contentSize": str(size), "encodingFormat": kind}
    return {"@id": quote(name), "@type": "File", **facts}


def _work(source: Source) -> dict[str, Any]:
    """Abstracts of one supplement share a DOI, so it cannot be the entity's own id."""
    same = {"sameAs": f"https://doi.org/{quote(source.doi)}"} if source.doi else {}
    return {"@id": f"#{quote(source.id)}", "@type": "CreativeWork", "name": source.title, **same}


def _links(entities: list[dict[str, Any]]) -> list[dict[str, str]]:
    return [{"@id": entity["@id"]} for entity in entities]
