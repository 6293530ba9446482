"""Pooling what several services know about one work."""

from collections.abc import Sequence

from litmake.records.library import Facts

_SINGLE = ("openalex_id", "arxiv_id", "venue_id", "affiliated", "open_xml")


def pooled_facts(own: Facts, others: Sequence[Facts]) -> Facts:
    """`own`, with the identifiers, citations and open locations that it lacks."""
    everyone = [own, *others]
    locations = {place.url: place for facts in everyone for place in facts.locations}
    firsts = {
        name: next((v for facts in everyone if (v := getattr(facts, name)) not in (None, "")), None)
        for name in _SINGLE
    }
    pooled = {
        "citations": max((f.citations for f in everyone if f.citations is not None), default=None),
        "references": max((facts.references for facts in everyone), key=len),
        "locations": list(locations.values()),
    }
    return own.model_copy(update={k: v for k, v in (firsts | pooled).items() if v is not None})
