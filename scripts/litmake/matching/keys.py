"""Names for a work that follow from the work itself."""

import re

from litmake.records.csl import Item
from litmake.text.digest import digest
from litmake.text.dois import normalise_doi
from litmake.text.normalise import fold, squash

_KEY_TITLE = 50
_ID_NAME = 20


def work_key(item: Item) -> str:
    """`doi:` and the DOI, else `fp:` and a fingerprint. Two works can share either."""
    if doi := normalise_doi(item.doi):
        return f"doi:{doi}"
    title = " ".join(re.findall(r"[^\W_]+", fold(item.title)))[:_KEY_TITLE].rstrip()
    return f"fp:{title}|{squash(item.first_author) or 'unknown'}|{item.year or 'unknown'}"


def source_id(item: Item, digits: int = 4) -> str:
    """A pandoc citation key such as `okafor2019-3fa2`.

    The digest covers what tells apart works that share a `work_key`: the whole title and, with no
    DOI, the place of publication. An item with neither title nor DOI is known by its `id`.
    """
    name = re.sub(r"[^a-z]", "", fold(item.first_author))[:_ID_NAME] or "anon"
    year = abs(item.year) if item.year else "nd"
    identity = [work_key(item), squash(item.title)]
    if not normalise_doi(item.doi):
        identity += [squash(item.container_title), item.volume, item.issue, item.page]
        identity += [] if item.title else [item.id]
    return f"{name}{year}-{digest('|'.join(identity))[:digits]}"
