"""Which claim a thesis is about."""

from collections.abc import Sequence

from litmake.records.claims import Claim
from litmake.text.terms import content_stems


def claim_behind(thesis: str, claims: Sequence[Claim]) -> Claim | None:
    """The one whose outcome and arms it names most fully; of equals, the first."""
    words = set(content_stems(thesis))

    def named(name: str) -> float:
        own = set(content_stems(name))
        return len(own & words) / (len(own) or 1)

    def likeness(claim: Claim) -> float:
        return 2 * named(claim.outcome) + named(claim.comparator) + named(claim.subject)

    return max(claims, key=likeness, default=None)
