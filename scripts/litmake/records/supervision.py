"""What the supervision loops are told."""

from litmake.records.briefs import UnitsBrief
from litmake.records.question import Audience
from litmake.records.research import ResearchBrief

START = "start"
"""The folder under `supervision/` for the draft that `start_from` names."""


class LinkBrief(UnitsBrief):
    """A job from one report to the next."""

    loop: str
    """Its folder under `supervision/`."""
    title: str
    report: str


class LoopBrief(LinkBrief):
    audience: Audience
    review: bool
    max_iterations: int
    tokens: int | None
    """The loop's own cap, if it has one."""
    all_tokens: int
    covers_last: bool
    """`all_tokens` is the user's total, and must cover loop 5. A preset's is for the others."""
    last: bool
    research: ResearchBrief | None = None
    gates: list[str] = []
    """Those that the draft has passed."""


class StartBrief(UnitsBrief):
    name: str
    text: str
    edits: dict[str, str]
    review: bool = False
