"""Reads one paper for one unit, by rules. docs/extraction.md says how."""

from litmake.engines.extractive.reading.abbreviations import defined_in
from litmake.engines.extractive.reading.choice import Quoted, choose
from litmake.engines.extractive.reading.clauses import Parse
from litmake.engines.extractive.reading.comparisons import sentence_results
from litmake.engines.extractive.reading.design import Design
from litmake.engines.extractive.reading.doubts import Doubts, Reading
from litmake.engines.extractive.reading.measures import MeasureFinder
from litmake.engines.extractive.reading.outcomes import outcomes_of
from litmake.engines.extractive.reading.prose import describes_start, own_results, sentences_of
from litmake.engines.extractive.reading.rows import result_rows, row_results
from litmake.engines.extractive.reading.significance import P_VALUE
from litmake.engines.extractive.reading.statements import statements
from litmake.engines.extractive.reading.study import limitation_of, size_of
from litmake.engines.extractive.reading.wording import plain
from litmake.engines.tasks.read_paper import PaperReading, ReadPaper


def answer(task: ReadPaper) -> PaperReading:
    quotable = sentences_of(task.passages)
    whole = [*quotable, *sentences_of(task.background)]
    title = plain(task.title)
    abbreviations = defined_in([title, *(sentence.text for sentence in whole)])
    finder = MeasureFinder(outcomes_of(task.unit), abbreviations)
    design = Design(task.options, title, whole, abbreviations)
    tests = any(P_VALUE.search(sentence.text) for sentence in quotable)

    own = [sentence for sentence in own_results(quotable) if finder.topic_of(sentence.text)]
    readings: list[Reading] = []
    for sentence in own:
        passage = sentence.passage
        if not describes_start(f"{sentence.heading} {passage.table}"):
            parse = Parse(sentence.text, finder.find(sentence.text), design)
            # A summary may leave out the tests that the paper's results give.
            needs_test = tests and passage.part not in ("abstract", "conclusion")
            readings.append((sentence, parse, list(sentence_results(parse, needs_test))))
    doubts = Doubts(title, whole, readings)
    found = [
        Quoted(sentence.quote, sentence.passage, doubts.applied(sentence, result))
        for sentence, _, results in readings
        for result in results
    ]
    for row in result_rows(task.passages):
        found += [Quoted(row.text, row, result) for result in row_results(row, finder, design)]

    return PaperReading(
        observations=choose(found, design.subject) or statements(own, finder, design),
        size=size_of(whole),
        limitation=limitation_of(quotable),
    )
