"""One result as the rules read it, before the best are chosen."""

from typing import NamedTuple

from litmake.engines.extractive.reading.treatments import Contrast, Treatment

OVER_TIME = "it gives a change over time, and does not compare the arms"
WHICH_ARM = "it is not clear which arm is meant"
NO_OTHER_ARM = "it does not name the other arm"
UNRESOLVED = "its arms could not be resolved"
UNTOLD = (WHICH_ARM, NO_OTHER_ARM, UNRESOLVED)
"""The reasons that fall away once the arms are known."""


class Verdict(NamedTuple):
    """What a sentence says of an outcome in the first arm of each pair against the second."""

    pairs: list[tuple[Treatment, Treatment]]
    sign: int | None
    """1, -1, 0 for no difference, None if unsure."""
    firm: bool = True
    """Both sides are named, or the text says that it compares the arms."""
    note: str = ""
    lean: int = 0
    """The sign that an unsure result would have, if it is a comparison at all."""


class Result(NamedTuple):
    """A verdict for one pair, turned round so that it is the subject's."""

    outcome: str
    contrast: Contrast | None
    sign: int | None
    firm: bool = False
    note: str = ""
    arms: tuple[Treatment, ...] = ()
    lean: int = 0
    doubt: str = ""
    """Why it must not be counted, though it may keep a weaker result from being counted."""
