"""Deciding which records are about the question."""

from collections.abc import Callable, Sequence

from litmake.engines.extractive.screening.names import Names
from litmake.engines.interface import Declined, Engine
from litmake.engines.tasks.screen_paper import PaperScreening, ScreenPaper
from litmake.records.library import Record
from litmake.records.papers import Paper
from litmake.records.question import Question
from litmake.records.screening import Verdict
from litmake.screen.priority import priorities
from litmake.text.normalise import shorten, tidy

MAX_CANDIDATES = 5000
"""Of the records that name a key term, the engine reads this many, the best ranked first."""
MAX_LONG_SHOTS = 100
"""It also reads this many that name none, since a paper may have other words for the subject."""

_LONGEST_TITLE, _LONGEST_ABSTRACT, _LONGEST_EXCERPT, _LONGEST_REASON = 1000, 6000, 1500, 300
_SHORTEST_ABSTRACT = 200


def screen_topic(
    question: Question,
    records: Sequence[Record],
    paper_of: Callable[[Record], Paper],
    engine: Engine,
) -> dict[str, Verdict]:
    """A verdict for each record, by id, in order of rank."""
    records = sorted(records, key=lambda record: record.id)
    scores = dict(zip((r.id for r in records), priorities(question, records), strict=True))
    records.sort(key=lambda record: -scores[record.id])
    names = Names(question)
    likely: list[Record] = []
    unlikely: list[Record] = []
    for record in records:
        text = f"{record.title}\n{record.keyword}\n{record.abstract}"
        named = names.used_in(text).occur_in(text)
        hidden = bool(record.custom.text) and len(record.abstract) < _SHORTEST_ABSTRACT
        (likely if named or hidden else unlikely).append(record)

    over_cap = f"Not read: it ranks below the {MAX_CANDIDATES:,} records that screening reads."
    unnamed = "No key term is in its title, abstract or keywords."
    verdicts = {r.id: Verdict(relevant=False, reason=over_cap) for r in likely}
    verdicts |= {r.id: Verdict(relevant=False, reason=f"Not read. {unnamed}") for r in unlikely}
    asked = likely[:MAX_CANDIDATES] + [r for r in unlikely[:MAX_LONG_SHOTS] if scores[r.id] > 0]
    replies = engine.ask([_task(question, record, paper_of(record)) for record in asked])
    verdicts |= {r.id: _verdict(reply) for r, reply in zip(asked, replies, strict=True)}

    return {
        record.id: verdicts[record.id].model_copy(update={"rank": rank})
        for rank, record in enumerate(records, 1)
    }


def _task(question: Question, record: Record, paper: Paper) -> ScreenPaper:
    prose = [p for p in paper.passages if p.kind == "text"]
    abstract = record.abstract or " ".join(p.text for p in prose if p.part == "abstract")
    body = [p for p in prose if p.part != "abstract"]
    if len(abstract) >= _SHORTEST_ABSTRACT:
        body = [p for p in body if p.part == "methods"]
    return ScreenPaper(
        question=question,
        publication_types=record.custom.publication_types,
        keywords=shorten(record.keyword, _LONGEST_TITLE),
        title=shorten(record.title, _LONGEST_TITLE),
        abstract=shorten(abstract, _LONGEST_ABSTRACT),
        excerpt=shorten(" ".join(p.text for p in body), _LONGEST_EXCERPT),
    )


def _verdict(reply: PaperScreening | Declined) -> Verdict:
    reason = shorten(tidy(reply.reason), _LONGEST_REASON) or "The engine gave no reason."
    if not isinstance(reply, Declined):
        return Verdict(relevant=reply.relevant, reason=reason)
    if reply.failed:
        return Verdict(relevant=False, failed=True, reason=f"Screening failed: {reason}")
    return Verdict(relevant=True, reason=f"Kept without a judgment: {reason}")
