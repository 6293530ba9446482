"""What a deliverable must say, however it is laid out."""

import re
from collections.abc import Iterator

from litmake.publish.material import Material
from litmake.records.documents import Sentence
from litmake.text.normalise import tidy

_LAYOUT = re.compile(r"""[\s\\“”"‘’']""")


def sentences_missing(
    listed: list[Sentence], material: Material, text: str, file: str
) -> Iterator[str]:
    """`listed` are the cited sentences that it was built with. Some are whole quotes."""
    report, corpus, words = material.edition.report, material.corpus, _bare(text)
    written = [s for part in (report.answer, *report.sections) for s in part.sentences()]
    claims = {claim.text for claim in corpus.claims}  # a table may give one in its parts
    for sentence in listed:
        faults = filter(None, map(corpus.citation_fault, sentence.findings))
        yield from (f'"{sentence.text}": {fault}' for fault in faults)
    for due in dict.fromkeys(s.text for s in (*written, *listed) if s.text not in claims):
        if _bare(due).rstrip(".!?") not in words:
            yield f'"{due}": it is missing from {file}'


def _bare(text: str) -> str:
    return _LAYOUT.sub("", tidy(text))
