"""What a paper says on a unit when it compares nothing."""

import re

from litmake.engines.extractive.reading.clauses import Parse
from litmake.engines.extractive.reading.design import Design
from litmake.engines.extractive.reading.measures import MeasureFinder
from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.treatments import explained
from litmake.engines.extractive.reading.wording import has, without_brackets, words
from litmake.records.findings import Observation

MOST = 2


def statements(own: list[Sentence], finder: MeasureFinder, design: Design) -> list[Observation]:
    """`own` holds the paper's own result sentences that name a term of the unit."""
    found = []
    for sentence in sorted(filter(_is_usable, own), key=lambda s: -_merit(s)):
        parse = Parse(sentence.text, finder.find(sentence.text), design)
        outcomes = [spot.measure.outcome.name for spot in parse.spots()]
        # A paper with arms must speak of the outcome itself; any other, of the topic.
        if not design.pairs():
            outcomes.append(finder.topic_of(sentence.text))
        if any(outcomes):
            found.append(
                Observation(
                    quote=sentence.quote,
                    kind="statement",
                    outcome=outcomes[0],
                    subject=design.subject,
                    arms=explained(mention.treatment for mention in parse.arms),
                )
            )
        if len(found) == MOST:
            break
    return found


def _is_usable(sentence: Sentence) -> bool:
    return (
        sentence.passage.kind == "text"
        and len(sentence.text.split()) > 5
        and not words("at_start", "starting", "method").search(without_brackets(sentence.text))
        and not has("start_heading", sentence.heading)
        and _merit(sentence) > 1
    )


def _merit(sentence: Sentence) -> int:
    in_results = sentence.passage.part in ("results", "conclusion")
    return (
        2 * (in_results or has("concludes", sentence.heading))
        + sentence.in_summary
        + has("concludes", sentence.text)
        + bool(re.search(r"\d\.\d|\d ?%", sentence.text))
    )
