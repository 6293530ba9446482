"""The introduction, and the sentences that lead from one section to the next."""

from litmake.engines.extractive.article.pen import Pen, Sentences, cite, everyone, signpost
from litmake.engines.extractive.article.phrases import in_sentence, papers, topics
from litmake.engines.tasks.views import FindingView
from litmake.engines.tasks.write_review import SectionView, WriteReview
from litmake.text.wording import listing

_CONCLUSIONS, _OPEN_QUESTIONS = 6, 3
_ANGLES = {
    "agreement": "where the studies agree and where they differ",
    "strength": "the strength of the evidence",
}


def introduction(task: WriteReview, pen: Pen) -> list[Sentences]:
    named = (in_sentence(t, task.question) for section in task.sections for t in section.topics)
    about = topics(list(dict.fromkeys(named)))
    opening = f"this review examines what the primary studies of {listing(task.subjects)} report"
    return [
        [signpost(f"{opening} on {about}"), *_concluded(task.reviews, pen)],
        _left_open(task.reviews, pen),
        _preview(task),
    ]


def transition(task: WriteReview, pen: Pen) -> list[Sentences]:
    before, after = (topic(section, task) for section in task.sections)
    forms = [f"the review now turns to {after}"]
    if before != after and task.sections[0].angle == "results":
        forms += [
            f"after {before}, the next question concerns {after}"
            if task.sections[1].angle == "results"
            else f"after {before}, the discussion takes up {after}",
            f"the discussion moves from {before} to {after}",
        ]
    return [[signpost(pen.either("transition", *forms))]]


def topic(section: SectionView, task: WriteReview) -> str:
    own = topics([in_sentence(name, task.question) for name in section.topics])
    return _ANGLES.get(section.angle, own)


def _concluded(reviews: list[FindingView], pen: Pen) -> Sentences:
    conclusions = [finding for finding in reviews if finding.outcome == "conclusion"]
    if not conclusions:
        return []
    who = everyone(conclusions, "several others")
    sentences = [cite(f"it follows earlier reviews of the subject, by {who}", conclusions)]
    shown = papers(conclusions[:_CONCLUSIONS])
    for finding in shown:
        verb = pen.either("view", "concluded", "held", "took the view")
        is_latest = finding is shown[-1] and finding.year != shown[0].year
        lead = f"{'most recently, ' * is_latest}{finding.study} {verb} that"
        sentences.append(pen.quoting(finding, lead))
    return sentences


def _left_open(reviews: list[FindingView], pen: Pen) -> Sentences:
    gaps = [finding for finding in reviews if finding.outcome == "open question"]
    gaps = list({finding.quote: finding for finding in gaps}.values())[:_OPEN_QUESTIONS]
    if not gaps:
        return []
    sentences = [cite("the earlier work also left questions open", gaps)]
    for finding in papers(gaps):
        verb = pen.either("gap", "noted", "cautioned", "pointed out")
        sentences.append(pen.quoting(finding, f"{finding.study} {verb} that"))
    return sentences


def _preview(task: WriteReview) -> Sentences:
    first, *later = (topic(section, task) for section in task.sections)
    leads = ["the second section turns to", "the third section takes up", "the next section covers"]
    steps = [f"{leads[min(at, len(leads) - 1)]} {own}" for at, own in enumerate(later)]
    texts = [
        "each section of this review tests a thesis against the primary studies, asks how far "
        "they agree, and closes with a survey of recent work",
        f"the first section examines {first}",
        *steps,
        "the article ends with the themes that run across the sections, and with a conclusion",
    ]
    return [signpost(text) for text in texts]
