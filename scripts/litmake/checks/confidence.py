"""A claim's confidence, from the studies on each side."""

from collections.abc import Iterable
from typing import NamedTuple

from litmake.records.claims import Confidence, ConfidenceRule, Tally
from litmake.records.sources import Source
from litmake.text.wording import studies


class Grade(NamedTuple):
    confidence: Confidence
    reason: str
    tally: Tally
    lowered: bool = False


def grade(
    supporting: list[Source],
    opposing: list[Source],
    inconclusive: list[Source],
    rule: ConfidenceRule,
) -> Grade:
    tally = Tally(
        supporting=_studies(supporting),
        opposing=_studies(opposing),
        inconclusive=_studies(inconclusive),
    )
    backing, against, null = (
        _studies(filter(is_credible, side)) for side in (supporting, opposing, inconclusive)
    )
    if backing and against:
        return Grade("CONTESTED", "Tier 1 or 2 studies found opposite results.", tally)
    if backing and null >= rule.contesting_nulls and null > rule.contesting_share * tally.total:
        reason = f"{null} of {studies(tally.total)} found no significant difference."
        return Grade("CONTESTED", reason, tally)
    if not supporting:
        reason = "Null results do not show that there is no effect, so they never earn more."
        return Grade("LOW", reason, tally)
    if tally.supporting < rule.agreeing_studies:
        verb = "supports" if tally.supporting == 1 else "support"
        reason = f"Only {studies(tally.supporting)} {verb} it; {rule.agreeing_studies} are needed."
        return Grade("LOW", reason, tally)
    return _by_depth(supporting, tally, rule)


def _by_depth(supporting: list[Source], tally: Tally, rule: ConfidenceRule) -> Grade:
    """Gate A's rule, for a claim on which enough studies agree."""
    strong = [s for s in supporting if is_credible(s) and s.custom.type == "ACADEMIC"]
    agreeing, full = _studies(strong), _studies(s for s in strong if s.custom.access == "FULLTEXT")
    basis = f"It rests on {studies(agreeing)} from academic sources of Tier 1 or 2"
    if agreeing < rule.agreeing_studies:
        return Grade("LOW", f"{basis}; {rule.agreeing_studies} are needed.", tally, lowered=True)
    if full < rule.full_texts:
        reason = f"{basis}, {full} of them read in full; {rule.full_texts} are needed."
        return Grade("LOW", reason, tally, lowered=True)
    return Grade("HIGH", f"{basis}, {full} read in full.", tally)


def is_credible(source: Source) -> bool:
    return source.custom.tier <= 2


def _studies(sources: Iterable[Source]) -> int:
    return len({source.study for source in sources})
