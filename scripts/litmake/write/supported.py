"""The check that every citation supports its sentence."""

from collections.abc import Sequence

from litmake.checks.corpus import Corpus
from litmake.engines.choose import engine_for
from litmake.gates.runner import UNJUDGED, Outcome, none_of
from litmake.gates.support import objections
from litmake.records.documents import Section
from litmake.store.job import Job
from litmake.write.faults import CURE, place


def supported(sections: Sequence[Section], corpus: Corpus, job: Job) -> Outcome:
    """Each section is judged on the evidence that its writer had, so no call is made twice."""
    engine = engine_for(job, "synthesize")
    faults, assessed = [], False
    for section in sections:
        cited = [sentence for sentence in section.sentences() if sentence.findings]
        seen = corpus.for_units(section.units or [section.id])
        if any(finding not in seen.findings for s in cited for finding in s.findings):
            seen = corpus
        for sentence, objection in zip(cited, objections(cited, seen, engine), strict=True):
            assessed |= objection is not None
            faults += [f'{place(section)}: "{sentence.text}": {objection}'] if objection else []
    return none_of(faults, CURE) if assessed else UNJUDGED
