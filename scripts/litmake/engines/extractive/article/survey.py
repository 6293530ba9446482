"""A section's survey of recent work."""

from litmake.engines.extractive.article.appraisal import access, sizes
from litmake.engines.extractive.article.body import is_new, leading_claim, uncounted
from litmake.engines.extractive.article.pen import Pen, Sentences, cite, everyone
from litmake.engines.extractive.article.phrases import number, papers
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_review import WriteReview
from litmake.text.effects import RESULT_WORDS

_QUOTED = 2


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
    if later:
        text = "recent work also adds comparisons that no other study here has made (LOW)"
        later.insert(0, cite(text, (f for claim in compared for f in claim.findings)))
    later += [s for claim in new if not claim.direction for s in pen.example(claim.findings)]
    return [opening, [*later, *uncounted([f for f in task.others if f in recent])]]


def _how_many(recent: list[FindingView], task: WriteReview, pen: Pen) -> str:
    total = len(papers(recent))
    if not task.last_year or total == 1:
        return f"the most recent work is that of {everyone(recent, 'several studies')}"
    many = f"{number(total)} papers"
    return pen.either(
        "survey",
        f"the last year that this review covers added {many}",
        f"the evidence includes {many} from the last year covered",
        f"the most recent year of work gave {many}",
    )


def _placed(claim: ClaimView, recent: list[FindingView], pen: Pen) -> Sentences:
    """Each side that recent papers take on a claim, and whether earlier ones took it."""
    sentences: Sentences = []
    has_past = any(finding not in recent for finding in claim.findings)
    for side in (claim.supporting, claim.opposing, claim.inconclusive):
        if not (new := [finding for finding in side if finding in recent]):
            continue
        way = RESULT_WORDS[new[0].direction or "no_difference"]
        found = (
            f"{way} in {claim.outcome}" if side is claim.inconclusive else f"{way} {claim.outcome}"
        )
        text = f"{everyone(new, 'several of them')} found {found} against {claim.comparator}"
        if len(new) < len(side):
            echo = pen.either("echo", "as earlier work had", "in line with earlier work")
            sentences.append(cite(f"{text}, {echo}", side))
        elif has_past:
            sentences.append(cite(f"{text}, unlike the earlier work", claim.findings))
        else:
            sentences.append(cite(text, new))
    return sentences
