"""`discovery/reviews.md`."""

from litmake.records.question import Unit
from litmake.records.reviews import EarlierReview, Reviews
from litmake.text import markdown as md
from litmake.text.quotations import quote
from litmake.text.wording import capitalise, count, listing

_HEADERS = ["Strategy", "Unit", "Service", "Date", "Query", "Matches", "Returned", "Kept"]


def reviews_view(found: Reviews, units: list[Unit]) -> str:
    asked = (
        [s.aim, s.unit or "all", s.service, s.date, s.query or f"It {s.failure}", *s.counts]
        for s in found.searches
    )
    left = [md.escape(f"{own}: {why}") for own, why in found.passed_over.items()]
    return md.page(
        "# Earlier reviews",
        f"{count(len(found.reviews), 'review article')}, of which {len(found.converged)} "
        "converged: two or more strategies found them. Every annotation is a quote that code "
        "found in the article.",
        *(block for review in found.reviews for block in _entry(review, units)),
        *(["## Not taken", md.bullets(left)] if left else []),
        "## Searches",
        md.table(_HEADERS, ([*map(md.escape, row)] for row in asked)),
    )


def facts_of(review: EarlierReview, units: list[Unit]) -> list[str]:
    covered = [unit.name for unit in units if unit.id in review.source.custom.units]
    return [
        f"Speaks to: {'; '.join(covered)}",
        *(f"{capitalise(f.outcome)}: {quote(f.quote)} ({f.location})" for f in review.annotation),
    ]


def _entry(review: EarlierReview, units: list[Unit]) -> list[str]:
    source = review.source
    lines = [
        f"Id: {source.id} ({source.custom.access})",
        f"Found by: {listing(review.found_by) or 'no strategy'}" + "; converged" * review.converged,
        *([] if review.citations is None else [f"Citations: {review.citations:,}"]),
        *facts_of(review, units),
    ]
    return [f"## {md.escape(f'{source.label}: {source.title}')}", md.bullets(map(md.escape, lines))]
