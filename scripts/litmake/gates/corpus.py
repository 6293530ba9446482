"""Loading the evidence that a job checks against."""

from collections.abc import Iterable

from litmake.checks.corpus import Corpus
from litmake.records.evidence import UnitEvidence
from litmake.store import layout
from litmake.store.job import Job
from litmake.store.shelves import Store


def corpus_of(units: Iterable[UnitEvidence], store: Store) -> Corpus:
    return Corpus(units, lambda source: store.paper(source.custom.text, source.abstract))


def load_corpus(job: Job, units: list[str]) -> Corpus:
    return corpus_of(job.load_each(layout.UNIT_EVIDENCE, UnitEvidence, units), job.store)
