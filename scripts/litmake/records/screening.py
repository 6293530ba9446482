"""What screening decided about a record."""

from litmake.records.base import Model


class Verdict(Model):
    relevant: bool
    reason: str
    failed: bool = False
    """The engine gave up on it, so it was never judged."""
    passed_over: bool = False
    """An online search found it, but it was too old or ranked too low to be taken up."""
    rank: int = 0
    """From 1, the likeliest first. Unlike the rest, it shifts when another record is added."""

    @property
    def weight(self) -> tuple[bool, bool, bool]:
        """Of several verdicts on one work, the weightiest holds."""
        return self.relevant, not self.passed_over, not self.failed
