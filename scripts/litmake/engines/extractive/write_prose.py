"""Plain connected sentences around the quotes, from what code computed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_prose import Draft, DraftParagraph, DraftSentence, WriteProse
from litmake.text.quotations import quote
from litmake.text.wording import capitalise, listing

_CLAIMS_IN_ANSWER = 3
_LISTED = 5
_VERBS = {
    "increase": "raised",
    "decrease": "lowered",
    "no_difference": "showed no significant difference in",
}

Sentences = list[DraftSentence]


def answer(task: WriteProse) -> Draft:
    paragraphs = {"answer": _answer, "summary": _summary, "section": _section}[task.part](
        task.claims
    )
    return Draft(paragraphs=[DraftParagraph(sentences=found) for found in paragraphs if found])


def _answer(claims: list[ClaimView]) -> list[Sentences]:
    """For each unit, the claims that several studies speak to, or else its first."""
    return [
        [_stated(claim) for claim in (_replicated(own) or own[:1])[:_CLAIMS_IN_ANSWER]]
        for own in _grouped(claims, lambda claim: claim.unit)
    ]


def _summary(claims: list[ClaimView]) -> list[Sentences]:
    high, contested, low = (
        [claim for claim in claims if claim.confidence == label]
        for label in ("HIGH", "CONTESTED", "LOW")
    )
    agreed = _merged(high, "The studies agree that ", " (HIGH)")
    if high:
        agreed += _example("For scale, ", high[0].supporting)
    disputed = [
        _cite(f"The studies disagree on {_topics(group)} (CONTESTED).", group)
        for group in _grouped(contested, lambda claim: (claim.subject, claim.comparator))
    ]
    thin = _replicated(low) or low[:_LISTED]
    weak = _merged([c for c in thin if c.direction], "On thinner evidence, ", " (LOW)")
    return [agreed, disputed, weak[:_LISTED] or [_stated(claim) for claim in thin[:1]]]


def _section(claims: list[ClaimView]) -> list[Sentences]:
    """A paragraph for each claim with several studies, then one for the single studies."""
    paragraphs = [
        [
            _stated(claim),
            *_example("For example, ", claim.supporting or claim.inconclusive),
            *_example("Against this, ", claim.opposing),
            *_example("In contrast, ", claim.inconclusive if claim.supporting else []),
        ]
        for claim in _replicated(claims)
    ]
    single = [claim for claim in claims if claim.studies.total == 1]
    compared = _merged([c for c in single if c.direction], "In a single study, ", " (LOW)")
    return [*paragraphs, compared, [_stated(claim) for claim in single if not claim.direction]]


def _replicated(claims: list[ClaimView]) -> list[ClaimView]:
    return [claim for claim in claims if claim.studies.total > 1]


def _grouped(claims: list[ClaimView], key: Callable[[ClaimView], object]) -> list[list[ClaimView]]:
    groups = defaultdict(list)
    for claim in claims:
        groups[key(claim)].append(claim)
    return list(groups.values())


def _cite(text: str, claims: Iterable[ClaimView]) -> DraftSentence:
    return DraftSentence(text=text, findings=[f.id for claim in claims for f in claim.findings])


def _stated(claim: ClaimView) -> DraftSentence:
    lead, semicolon, rest = claim.text.removesuffix(".").partition("; ")
    if not claim.direction:
        lead, semicolon, rest = claim.text.removesuffix("."), "", ""
    return _cite(f"{lead} ({claim.confidence}){semicolon}{rest}.", [claim])


def _topics(claims: list[ClaimView]) -> str:
    outcomes = listing(dict.fromkeys(claim.outcome for claim in claims))
    return f"{outcomes} with {claims[0].subject} against {claims[0].comparator}"


def _merged(claims: list[ClaimView], opening: str, label: str) -> Sentences:
    """One sentence for claims that differ only in their outcome. Only the first has `opening`."""
    sentences: Sentences = []
    for group in _grouped(claims, lambda c: (c.subject, c.comparator, c.direction)):
        first = group[0]
        if first.direction is None:
            sentences += map(_stated, group)
            continue
        outcomes = listing(dict.fromkeys(claim.outcome for claim in group))
        text = f"{first.subject} {_VERBS[first.direction]} {outcomes} against {first.comparator}"
        alone = len({f.study for claim in group for f in claim.findings}) == 1
        lead = opening if not sentences and (alone or "single" not in opening) else ""
        sentences.append(_cite(capitalise(f"{lead}{text}{label}."), group))
    return sentences


def _example(opening: str, findings: list[FindingView]) -> Sentences:
    """The quote that reads best alone: prose with figures, few arm codes, and not too long."""

    def awkwardness(finding: FindingView) -> tuple[bool, bool, bool, int, int]:
        has_figures = bool(re.search(r"\d ?(?:%|±|vs)", finding.quote))
        long = len(finding.quote) > 350
        return finding.is_row, long, not has_figures, len(finding.arms), len(finding.quote)

    if not findings:
        return []
    best = min(findings, key=awkwardness)
    size = f" ({best.size})" if best.size else ""
    arms = f" ({'; '.join(best.arms)})" if best.arms else ""
    text = f"{opening}{best.study}{size} reports {quote(best.quote)}{arms}."
    return [DraftSentence(text=text, findings=[best.id])]
