"""What a deliverable says of itself, so that a version with other wording can still check it."""

from collections.abc import Iterable
from functools import cache

from litmake.publish.pandoc import pandoc
from litmake.records.documents import Sentence
from litmake.store.code import code_of
from litmake.text.digest import digest

CHANGED = "was changed after it was built; some differences above may be of layout only"


@cache
def renderer(module: str, templates: str = "") -> str:
    """A digest of all that words a document. Only the same renderer must give the same words."""
    version = pandoc("", "--version").decode(errors="replace").partition("\n")[0]
    return digest("\0".join([code_of(module, "extractive").digest, templates, version]))


def seal_of(text: str, sentences: Iterable[Sentence] = ()) -> str:
    """Stored files hold this digest, so the way that it is made may never change."""
    cited = (f"{sentence.text} {' '.join(sentence.findings)}" for sentence in sentences)
    return digest(" ".join(" ".join([text, *cited]).split()))
