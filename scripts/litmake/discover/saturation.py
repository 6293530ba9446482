"""When a unit has been searched enough."""

from typing import NamedTuple

from litmake.store.resources import config_data
from litmake.text.wording import count, listing


class Progress(NamedTuple):
    """Where a unit stands once its key terms have been tried on each kind of source."""

    candidates: int
    repeats: list[float]
    """For each search so far, the share of its results that an earlier one had found."""
    lacks: list[str]
    """What the candidates are short of, in words."""


def stop_reason(progress: Progress, minimum: int, review: bool) -> str:
    """Why the search stops here, or "" if it goes on."""
    limits = config_data("search.yaml")["saturation"]
    enough = limits["candidates_for_review" if review else "candidates"]
    if not shortfalls(progress, minimum):
        if progress.candidates >= enough:
            return f"saturated, with {count(progress.candidates, 'candidate')}"
        if len(progress.repeats) > 1 and min(progress.repeats[-2:]) > limits["repeats"]:
            return "saturated, as the last two searches mostly repeated earlier ones"
    if len(progress.repeats) >= limits["searches"]:
        return unsaturated(f"the cap of {limits['searches']} searches", progress, minimum)
    return ""


def shortfalls(progress: Progress, minimum: int) -> list[str]:
    under = [f"fewer than {minimum} candidates"] if progress.candidates < minimum else []
    return under + progress.lacks


def unsaturated(limit: str, progress: Progress, minimum: int) -> str:
    short = shortfalls(progress, minimum) or [count(progress.candidates, "candidate")]
    return f"not saturated at {limit}, with {listing(short)}"
