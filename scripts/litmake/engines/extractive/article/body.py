"""A section on results: its thesis first, then each kind of comparison in turn."""

from litmake.engines.extractive.article.pen import Pen, Sentences, cite, everyone, signpost
from litmake.engines.extractive.article.phrases import grouped
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_review import WriteReview
from litmake.text.wording import listing

_ILLUSTRATED = 3
"""With this many studies, a claim gets a paragraph of its own."""
_STATEMENTS = 4


def results_section(task: WriteReview, pen: Pen) -> list[Sentences]:
    """What only recent papers found is left to the survey."""
    lead = leading_claim(task)
    rest = [c for c in task.claims if c is not lead and not is_new(c, task)]
    paragraphs = [_argued(lead, task, pen)] if lead else []
    subject = listing(task.subjects)
    turns = {
        ("nothing",): [],
        ("alternative", "option"): [
            f"the next question is how {subject} compares with other treatments",
            f"the discussion now moves to comparisons of {subject} with other treatments",
            "a separate question is what the studies report against other comparators",
        ],
        ("dose",): [
            f"a further question is how the settings of {subject} compare",
            f"the discussion turns next to comparisons within {subject}",
        ],
    }
    for kinds, forms in turns.items():
        own = _compared([c for c in rest if c.comparator_kind in kinds and c.direction], task, pen)
        if own and forms:
            own[0].insert(0, signpost(pen.either("turn", *forms)))
        paragraphs += own
    paragraphs += _stated([claim for claim in rest if claim.direction is None], pen)
    return [*paragraphs, uncounted([f for f in task.others if f.id not in task.recent])]


def leading_claim(task: WriteReview) -> ClaimView | None:
    return next((claim for claim in task.claims if claim.text == task.sections[0].leading), None)


def is_new(claim: ClaimView, task: WriteReview) -> bool:
    return claim.studies.total == 1 and all(f.id in task.recent for f in claim.findings)


def uncounted(findings: list[FindingView]) -> Sentences:
    if not findings:
        return []
    who = everyone(findings, "further papers")
    text = f"{who} also reported results here, in a form from which no comparison could be counted"
    return [cite(text, findings)]


def _argued(claim: ClaimView, task: WriteReview, pen: Pen) -> Sentences:
    """The count, then the size of the effect, then the other side."""

    def earlier(findings: list[FindingView]) -> list[FindingView]:
        return [finding for finding in findings if finding.id not in task.recent] or findings

    if claim.direction is None and claim.studies.total == 1:
        return pen.example(claim.findings)
    side = earlier(claim.supporting or claim.inconclusive)
    sentences = [pen.claim(claim), *pen.example(side)]
    if len(side) >= _ILLUSTRATED:
        sentences += pen.example(side, pen.either("also", "likewise, ", "in the same direction, "))
    sentences += pen.dissent(claim)
    if claim.confidence == "CONTESTED":
        sentences += pen.example(earlier(claim.opposing or claim.inconclusive))
    return sentences


def _compared(claims: list[ClaimView], task: WriteReview, pen: Pen) -> list[Sentences]:
    paragraphs = [_argued(c, task, pen) for c in claims if c.studies.total >= _ILLUSTRATED]
    pairs: Sentences = []
    for own in grouped((c for c in claims if 1 < c.studies.total < _ILLUSTRATED), _arms):
        pairs += [s for claim in own for s in (pen.claim(claim), *pen.dissent(claim))]
        pairs += pen.example(own[0].supporting or own[0].inconclusive)
    singles = [claim for claim in claims if claim.studies.total == 1]
    lone = pen.singles(singles)
    if lone:
        these = "each of these results" if len(singles) > 1 else "this result"
        caveat = pen.either("lone", "rests on a single study", "has yet to be repeated")
        lone.append(cite(f"{these} {caveat} (LOW)", (f for c in singles for f in c.findings)))
    return [own for own in (*paragraphs, pairs, lone) if own]


def _arms(claim: ClaimView) -> tuple[str, str]:
    return claim.subject, claim.comparator


def _stated(claims: list[ClaimView], pen: Pen) -> list[Sentences]:
    """Findings that compare nothing speak for themselves."""
    sentences = [
        sentence
        for claim in claims
        for sentence in ([pen.claim(claim)] if claim.studies.total > 1 else [])
        + pen.example(claim.findings)
    ]
    return [sentences[at : at + _STATEMENTS] for at in range(0, len(sentences), _STATEMENTS)]
