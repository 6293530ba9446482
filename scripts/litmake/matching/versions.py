"""Telling a preprint from a published version."""

import re

from litmake.records.csl import Item
from litmake.text.dois import normalise_doi

# bioRxiv and medRxiv share 10.1101 with journals, whose suffixes start with a letter.
_SERVER_DOI = re.compile(
    r"10\.(?:1101/\d|2139/ssrn|\d+/(?:[a-z]+\.)?preprints?|\d+/osf\.io/"
    r"|(?:48550|64898|21203|26434|36227|22541)/)"
)
_SERVER = re.compile(
    r"rxiv\b|\bpre-?prints?\b|\bssrn\b|\bres(?:earch)? ?sq(?:uare)?\b|\bauthorea\b|^corr$",
    re.IGNORECASE,
)


def is_preprint(item: Item) -> bool:
    """Whether the DOI, venue or genre is a preprint's.

    A link to a preprint server counts only where there is no venue and no DOI, since the record
    of a journal article often links to its free copy.
    """
    doi = normalise_doi(item.doi)
    if _SERVER_DOI.match(doi) or _SERVER.search(item.container_title) or _SERVER.search(item.genre):
        return True
    return not (item.container_title or doi) and bool(
        _SERVER.search(f"{item.publisher} {item.url}")
    )
