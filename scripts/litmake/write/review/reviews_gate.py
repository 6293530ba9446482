"""Step: gate 2, on the earlier reviews."""

from litmake.gates.approval import waiting_for
from litmake.gates.judgments import judge
from litmake.gates.runner import Outcome, Probe, at_least, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.question import StoredUnit
from litmake.records.reviews import Reviews
from litmake.store import layout, review_layout
from litmake.store.job import Job
from litmake.write.review.floor import INSTEAD
from litmake.write.review.reviews_view import facts_of

_MORE = f"Add review articles on the question to the library, or search online. {INSTEAD}"
_CONVERGE = (
    "Add reviews whose title or abstract has the SPEC's key terms, or widen those terms. "
    f"{review_layout.REVIEWS_MD} says which strategy found each. {INSTEAD}"
)
_COVERED = "Between them, do the earlier reviews touch on each of the themes listed first?"


def run(brief: GateBrief, job: Job) -> None:
    found = job.load(review_layout.REVIEWS, Reviews)
    units = [stored.unit for stored in job.load_each(layout.UNIT, StoredUnit, brief.units)]
    reviews = found.reviews
    annotations = "\n\n".join("\n".join([r.source.title, *facts_of(r, units)]) for r in reviews)
    material = f"Themes: {'; '.join(unit.name for unit in units)}\n\n{annotations}"
    is_read = len(reviews) >= (brief.rules["review_count"].least or 0)
    unquoted = [
        f"no conclusion could be quoted from {review.source.id}"
        for review in reviews
        if all(finding.outcome != "conclusion" for finding in review.annotation)
    ]
    cure = "Add its full text to the library, or force it out under `sources` in the SPEC."
    skipped = Outcome(None, "not run, since there are too few reviews")
    converged = at_least(len(found.converged), "reviews that two strategies found", _CONVERGE)
    checks: dict[str, Probe] = {
        "reviews_wanted": at_least(len(reviews), f"review articles: {len(reviews)}", _MORE),
        "review_count": at_least(len(reviews), "review articles among the sources", _MORE),
        "converged": lambda threshold: converged(threshold) if is_read else skipped,
        "each_annotated": lambda _: none_of(unquoted, cure) if is_read else skipped,
        "themes_covered": judge(job, "discover", _COVERED, material, _MORE),
    }
    waiting = waiting_for(brief.approval, annotations, review_layout.REVIEWS_MD)
    run_gate(job, "reviews", "2 reviews", brief.rules, checks, subject="reviews", waiting=waiting)
