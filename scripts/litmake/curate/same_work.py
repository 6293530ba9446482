"""Whether a document is the work that a service says it is."""

from litmake.matching.titles import Likeness, likeness, numbers_differ, read_title
from litmake.matching.versions import is_preprint
from litmake.records.library import Record
from litmake.records.papers import Paper
from litmake.text.normalise import squash

_OPENING = 600


def is_same_work(work: Record, document: Record, paper: Paper) -> bool:
    """A DOI alone does not show it: a PDF's may be one that it cites, or its erratum's."""
    wanted, shown = read_title(work.title), read_title(document.title)
    same_doi = bool(document.doi) and document.doi in (work.doi, *work.custom.version_dois)
    if not (wanted.letters and shown.letters) and same_doi:
        return True
    if wanted.role != shown.role or wanted.part != shown.part or numbers_differ(wanted, shown):
        return False
    versions = is_preprint(work) != is_preprint(document)
    if work.doi and document.doi and not same_doi:
        return versions and likeness(wanted, shown) >= Likeness.EXTENDED
    if shown.letters and likeness(wanted, shown) >= (Likeness.ALIKE if same_doi else Likeness.SAME):
        return True
    # A reader may take a banner for the title, which then stands at the start of the text.
    opening = squash(" ".join([document.title, *(p.text for p in paper.passages[:5])]))
    return wanted.distinctive and squash(work.title) in opening[:_OPENING]
