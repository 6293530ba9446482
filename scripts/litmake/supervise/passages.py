"""A sentence about one study against that study's whole text, as `litmake check` does it."""

from litmake.extract.supplement.weighing import weighs_studies
from litmake.factcheck.compare import compare
from litmake.factcheck.evidence import Evidence
from litmake.factcheck.verdicts import Checked
from litmake.records.documents import Sentence
from litmake.supervise.desk import Desk
from litmake.text.quotations import quotations


def source_doubt(sentence: Sentence, desk: Desk) -> str:
    """Why the source seems to say otherwise. Quotations and counts have stricter checks."""
    if quotations(sentence.text) or weighs_studies(sentence.text):
        return ""
    checked = _compared(sentence, desk)
    if checked and checked.verdict in ("contradicted", "number_mismatch"):
        return f"its source seems to say otherwise: {checked.reason}"
    return ""


def nearest_passage(sentence: Sentence, desk: Desk) -> str:
    checked = _compared(sentence, desk)
    return checked.quote if checked else ""


def _compared(sentence: Sentence, desk: Desk) -> Checked | None:
    sources = desk.corpus.sources_of(sentence.findings)
    if len(sources) != 1:
        return None
    paper = desk.job.store.paper(sources[0].custom.text, sources[0].abstract)
    return compare(sentence.text, Evidence(sources[0].id, paper, sources[0]))
