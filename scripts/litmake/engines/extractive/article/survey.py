"""A section's survey of recent work."""

from litmake.engines.extractive.article.appraisal import access, sizes
from litmake.engines.extractive.article.body import is_new, leading_claim, stated, uncounted
from litmake.engines.extractive.article.pen import Pen, Sentences, cite, everyone, signpost
from litmake.engines.extractive.article.phrases import names, number, papers, way
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_review import WriteReview

_QUOTED = 2
_NAMED = 2


def survey(task: WriteReview, pen: Pen) -> list[Sentences]:
    shown = [*(f for claim in task.claims for f in claim.findings), *task.others]
    recent = [finding for finding in shown if finding.id in task.recent]
    if not recent:
        return []
    opening, angle = [cite(_how_many(recent, task, pen), recent)], task.sections[0].angle
    if angle == "strength":
        return [[*opening, *sizes(recent), *access(recent)]]
    several = [claim for claim in task.claims if claim.studies.total > 1 and claim.direction]
    for at, claim in enumerate(c for c in several if any(f in recent for f in c.findings)):
        opening += _placed(claim, recent, pen)
        if angle == "results" and at < _QUOTED:
            opening += pen.example(finding for finding in claim.findings if finding in recent)
    if angle == "agreement":
        return [opening]
    new = [c for c in task.claims if is_new(c, task) and c is not leading_claim(task)]
    compared = [claim for claim in new if claim.direction]
    later = pen.singles(compared)
    if len(later) > 1:
        later.insert(0, signpost("the survey turns last to the new comparisons in this work"))
    later += [s for own in stated([c for c in new if not c.direction], pen) for s in own]
    return [opening, [*later, *uncounted([f for f in task.others if f in recent], pen)]]


def _how_many(recent: list[FindingView], task: WriteReview, pen: Pen) -> str:
    total = len(papers(recent))
    if not task.last_year or total == 1:
        return f"the most recent work is that of {everyone(recent, 'several studies')}"
    many = f"{number(total)} papers"
    return pen.either(
        "survey",
        f"this section draws on {many} from the last year that the review covers",
        f"the evidence here includes {many} from the last year covered",
        f"the last year covered added {many} to this evidence",
    )


def _placed(claim: ClaimView, recent: list[FindingView], pen: Pen) -> Sentences:
    """Each side that recent papers take on a claim, and whether earlier ones took it."""
    sentences: Sentences = []
    year = min(finding.year or 0 for finding in recent)
    earlier = [f for f in claim.findings if f not in recent and (f.year or 0) <= year]
    for side in (claim.supporting, claim.opposing, claim.inconclusive):
        if not (new := [finding for finding in side if finding in recent]):
            continue
        how = way(new[0].direction, claim.outcome) + " in" * (side is claim.inconclusive)
        text = f"{everyone(new, 'several of them')} found {how} {claim.outcome}"
        text += f" against {claim.comparator}"
        alike = [finding for finding in side if finding in earlier]
        if len(alike) > _NAMED:
            echo = pen.either("echo", "as earlier studies had", "in line with earlier work")
            sentences.append(cite(f"{text}, {echo}", [*new, *alike]))
        elif alike:
            sentences.append(cite(f"{text}, as {names(alike)} had", [*new, *alike]))
        elif earlier:
            sentences.append(
                cite(f"{text}, unlike {everyone(earlier, 'earlier work')}", [*new, *earlier])
            )
        else:
            sentences.append(cite(text, new))
    return sentences
