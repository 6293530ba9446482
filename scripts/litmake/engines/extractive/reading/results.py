"""One result as the rules read it, before the best are chosen."""

from typing import NamedTuple

from litmake.engines.extractive.reading.treatments import Contrast, Treatment


class Result(NamedTuple):
    outcome: str
    contrast: Contrast | None
    sign: int | None
    """The subject against the comparator: 1, -1, 0 for no difference, None if unsure."""
    firm: bool = False
    """Both sides are named, or the text says that it compares the arms."""
    note: str = ""
    arms: tuple[Treatment, ...] = ()
    lean: int = 0
    """The sign that an unsure result would have, if it is a comparison at all."""
