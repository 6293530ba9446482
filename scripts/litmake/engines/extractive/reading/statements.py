"""What a paper says on a unit when it compares nothing."""

import re

from litmake.engines.extractive.reading.measures import MeasureFinder
from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.wording import has, without_brackets
from litmake.records.findings import Observation

MOST = 2


def statements(own: list[Sentence], finder: MeasureFinder, subject: str) -> list[Observation]:
    """`own` holds the paper's own result sentences that name a term of the unit."""
    usable = [
        sentence for sentence in own
        if sentence.passage.kind == "text"
        and len(sentence.text.split()) > 5
        and not has("at_start", without_brackets(sentence.text))
        and not has("method", sentence.text)
        and _merit(sentence) > 1
    ]  # fmt: skip
    found = []
    for sentence in sorted(usable, key=lambda s: -_merit(s)):
        if outcome := finder.topic_of(sentence.text):
            found.append(
                Observation(
                    quote=sentence.quote, kind="statement", outcome=outcome, subject=subject
                )
            )
    return found[:MOST]


def _merit(sentence: Sentence) -> int:
    is_result = sentence.passage.part in ("results", "conclusion") or has(
        "concludes", sentence.heading
    )
    return (
        2 * is_result
        + sentence.in_summary
        + has("concludes", sentence.text)
        + bool(re.search(r"\d\.\d|\d ?%", sentence.text))
    )
