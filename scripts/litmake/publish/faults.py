"""What is wrong with the JSON behind a deliverable."""

from collections.abc import Iterator

from litmake.checks.sentences import claim_text_faults, section_faults, sentence_faults
from litmake.extract.structured.faults import figure_faults
from litmake.publish.material import Material


def evidence_faults(material: Material) -> list[str]:
    """The quote rule, the confidence rule and the sentence rule."""
    corpus = material.corpus
    quotes = [
        f'"{finding.quote}": {fault}'
        for finding in corpus.findings.values()
        if (fault := corpus.citation_fault(finding.id))
    ]
    sentences = [*section_faults(material.edition.report.parts, corpus), *claim_text_faults(corpus)]
    claims = corpus.claim_faults(material.claims.rule)
    return [*quotes, *claims, *map(str, sentences), *_appraisal_faults(material)]


def _appraisal_faults(material: Material) -> Iterator[str]:
    appraisal, corpus = material.edition.appraisal, material.corpus
    for note in appraisal.notes:
        yield from (
            str(f) for sentence in note.sentences for f in sentence_faults(sentence, corpus)
        )
    for unit in appraisal.structured:
        yield from (fault for own in unit.extractions for fault in figure_faults(own, corpus))
    for source in appraisal.essential:
        if source not in corpus.sources:
            yield f"{source} is called essential reading, but has no finding"
