"""What is wrong with the JSON behind a deliverable."""

from litmake.checks.sentences import claim_text_faults, section_faults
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
    return [*quotes, *corpus.claim_faults(material.claims.rule), *map(str, sentences)]
