"""`synthesis/needs_review.md`: what the loops could not settle."""

from litmake.records.loops import Doubt, LoopStatus
from litmake.text import markdown as md
from litmake.text.normalise import tidy
from litmake.text.wording import capitalise, listing

_CAUTION = "Proposals and reasons here may be a model's words, which nothing has checked."


def needs_review(statuses: list[LoopStatus]) -> str:
    blocks = [
        block
        for status in statuses
        if status.doubts
        for block in (f"## {md.escape(status.title)}", md.bullets(map(_entry, status.doubts)))
    ]
    return md.page("# Needs review", _CAUTION if blocks else "Nothing needs review.", *blocks)


def _entry(doubt: Doubt) -> str:
    place = f"**{md.escape_inline(doubt.section)}.** " if doubt.section else ""
    said = f"{capitalise(doubt.reason.rstrip('.'))}. {doubt.outcome}"
    passage = doubt.passage and f"The nearest passage of its source: “{doubt.passage}”"
    first, *rest = (md.escape(line) for line in (doubt.text, said, passage) if line)
    if cited := [f"`{tidy(finding).replace('`', '')}`" for finding in doubt.findings]:
        rest.append(f"It cites {listing(cited)}.")
    return "\n  - ".join([place + first, *rest])
