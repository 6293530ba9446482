"""A thesis for a section: what its weightiest claims say, without their counts."""

from litmake.engines.extractive.article.phrases import way
from litmake.engines.tasks.plan_outline import ClaimDigest
from litmake.text.wording import capitalise, listing


def thesis(by_unit: list[list[ClaimDigest]], subject: str) -> str:
    clauses = [_clause(claims) for claims in by_unit if claims and claims[0].direction]
    whole = "; ".join(clauses[:2]) or f"the studies of {subject} give a consistent account"
    return f"{capitalise(whole)}."


def agreement_thesis(claims: list[ClaimDigest], subject: str) -> str:
    if disputed := [claim for claim in claims if claim.confidence == "CONTESTED"]:
        return f"The studies of {subject} disagree on {disputed[0].outcome}."
    return f"Studies of {subject} that make the same comparison mostly agree."


def strength_thesis(claims: list[ClaimDigest], subject: str) -> str:
    if 2 * sum(len(claim.papers) > 1 for claim in claims) < len(claims):
        return f"Most results on {subject} rest on a single study."
    return f"The main results on {subject} have been repeated in independent studies."


def _clause(claims: list[ClaimDigest]) -> str:
    lead = claims[0]
    alike = [
        claim.outcome
        for claim in claims
        if claim is lead or (len(claim.papers) > 1 and _kind(claim) == _kind(lead))
    ]
    outcomes = listing(dict.fromkeys(alike[:2]))
    subject, comparator = f"the use of {lead.subject}", lead.comparator
    if lead.direction is None or lead.direction == "no_difference":
        return f"{subject} makes no significant difference to {outcomes} against {comparator}"
    result = f"{subject} leads to {way(lead.direction, outcomes)} {outcomes} than {comparator}"
    return (
        f"{result} in some studies, but not in others" if lead.confidence == "CONTESTED" else result
    )


def _kind(claim: ClaimDigest) -> tuple[str | None, ...]:
    return claim.subject, claim.comparator, way(claim.direction, claim.outcome), claim.confidence
