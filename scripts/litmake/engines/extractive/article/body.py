"""A section on results: its thesis first, then each kind of comparison in turn."""

from litmake.engines.extractive.article.pen import Pen, Sentences, cite, everyone, signpost
from litmake.engines.extractive.article.phrases import grouped, paper_of
from litmake.engines.extractive.article.quoting import clumsiness
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_review import WriteReview
from litmake.text.wording import listing

_ILLUSTRATED = 3
"""With this many studies, a claim gets a paragraph of its own."""
_STATEMENTS = 4
_READABLE = 5


def results_section(task: WriteReview, pen: Pen) -> list[Sentences]:
    """What only recent papers found is left to the survey."""
    lead = leading_claim(task)
    rest = [c for c in task.claims if c is not lead and not is_new(c, task)]
    paragraphs = [_argued(lead, task, pen)] if lead else []
    subject = listing(task.subjects)
    turns = {
        ("nothing",): [],
        ("alternative", "option"): [
            f"the next question concerns {subject} against other treatments",
            f"the discussion now moves to comparisons of {subject} with other treatments",
            "a separate question is what the studies report against other comparators",
        ],
        ("dose",): [
            f"a further question is how different doses or forms of {subject} compare",
            f"the discussion turns next to comparisons between doses or forms of {subject}",
        ],
    }
    for kinds, forms in turns.items():
        own = _compared([c for c in rest if c.comparator_kind in kinds and c.direction], task, pen)
        if own and forms:
            own[0].insert(0, signpost(pen.either("turn", *forms)))
        paragraphs += own
    paragraphs += stated([claim for claim in rest if claim.direction is None], pen)
    aside = uncounted([f for f in task.others if f.id not in task.recent], pen)
    return [*paragraphs[:-1], [*(paragraphs[-1] if paragraphs else []), *aside]]


def leading_claim(task: WriteReview) -> ClaimView | None:
    return next((claim for claim in task.claims if claim.text == task.sections[0].leading), None)


def is_new(claim: ClaimView, task: WriteReview) -> bool:
    return claim.studies.total == 1 and all(f.id in task.recent for f in claim.findings)


def uncounted(findings: list[FindingView], pen: Pen) -> Sentences:
    if not findings:
        return []
    who = everyone(findings, "several further papers")
    text = pen.either(
        "uncounted",
        f"the results of {who} are not counted here, as no clear comparison could be read",
        f"no clear comparison could be read from {who}, so these counts leave them out"
        if len(findings) > 1
        else f"no clear comparison could be read from {who}, so these counts leave it out",
    )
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
        plain = [finding for finding in side if clumsiness(finding) <= _READABLE]
        sentences += pen.example(plain, pen.either("also", "likewise, ", "in the same direction, "))
    sentences += pen.dissent(claim)
    if claim.confidence == "CONTESTED":
        sentences += pen.example(earlier(claim.opposing or claim.inconclusive))
    return sentences


def _compared(claims: list[ClaimView], task: WriteReview, pen: Pen) -> list[Sentences]:
    paragraphs = [_argued(c, task, pen) for c in claims if c.studies.total >= _ILLUSTRATED]
    pairs: Sentences = []
    for own in grouped((c for c in claims if 1 < c.studies.total < _ILLUSTRATED), _arms):
        for claim in own:
            shown = pen.example(claim.supporting or claim.inconclusive) if claim is own[0] else []
            pairs += [pen.claim(claim), *shown, *pen.dissent(claim)]
    lone = pen.singles([claim for claim in claims if claim.studies.total == 1])
    return [own for own in (*paragraphs, pairs, lone) if own]


def _arms(claim: ClaimView) -> tuple[str, str]:
    return claim.subject, claim.comparator


def stated(claims: list[ClaimView], pen: Pen) -> list[Sentences]:
    """Findings that compare nothing speak for themselves, once for each paper."""
    sentences, heard = [], set()
    for claim in claims:
        if claim.studies.total > 1:
            sentences += [pen.claim(claim), *pen.example(claim.findings)]
        elif (paper := paper_of(claim.findings[0])) not in heard:
            heard.add(paper)
            sentences += pen.example(claim.findings) or [pen.claim(claim)]
    return [sentences[at : at + _STATEMENTS] for at in range(0, len(sentences), _STATEMENTS)]
