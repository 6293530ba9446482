"""The sentence rule's faults, as outcomes of a gate's checks."""

from collections.abc import Sequence

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import Kind, claim_text_faults, section_faults
from litmake.gates.runner import Probe, none_of
from litmake.records.documents import Section
from litmake.store import layout

CURE = (
    f"Mend the text in {layout.EDITS}/, or put your own there in place of the generated section. "
    "Finding ids are in topics/*/findings.md."
)
ALL_BUT_PLACEHOLDERS: tuple[Kind, ...] = ("citation", "number", "quote", "meaning")


class Faults:
    def __init__(self, sections: Sequence[Section], corpus: Corpus) -> None:
        self._found = [(place(s), fault) for s in sections for fault in section_faults([s], corpus)]
        self._found += [(layout.CLAIMS_MD, fault) for fault in claim_text_faults(corpus)]

    def none_of(self, *kinds: Kind) -> Probe:
        faults = [f"{where}: {fault}" for where, fault in self._found if fault.kind in kinds]
        return lambda _: none_of(faults, CURE)


def place(section: Section) -> str:
    return f"{layout.EDITS if section.by_user else 'sections'}/{section.id}.md"
