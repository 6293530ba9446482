"""`decisions.yaml`: what the user has decided."""

from typing import Literal

from litmake.records.base import Model

Correction = Literal["drop", "increase", "decrease", "no_difference"]


class Decision(Model):
    what: str
    """A finding's id."""
    decision: Correction
    unit: str = ""
    """The only unit that it concerns. If empty, every unit is read again."""
    timestamp: str = ""
