"""What screening decided about a record."""

from litmake.records.base import Model


class Verdict(Model):
    relevant: bool
    reason: str
    failed: bool = False
    """The engine gave up on it, so it was never judged."""
    rank: int = 0
    """From 1, the likeliest first. Unlike the rest, it shifts when another record is added."""
