"""Whether a source speaks of what a sentence is about at all."""

from collections.abc import Sequence

from litmake.factcheck.evidence import Evidence, Excerpt
from litmake.factcheck.verdicts import Checked
from litmake.factcheck.words import Token, tokens, vocabulary
from litmake.text.wording import some

_MARGIN = 0.25
_ENOUGH = 4
"""A passage with this many of a sentence's terms is on its subject. Fewer will do if only one
word is missing, or if the source is short."""
_ABSTRACT = 30
"""The most sentences of a short source."""


def absence(sentence: str, near: Sequence[Excerpt], evidence: Evidence) -> Checked | None:
    """Weighs what one passage has of the sentence against what the whole source lacks.

    A paraphrase brings words of its own, so an everyday word that is missing counts for nothing.
    It does not bring numbers or short forms.
    """
    wanted = {
        token.key: token
        for token in tokens(sentence)
        if token.key not in evidence.own_names and _is_telling(token, evidence)
    }
    missing = [token for key, token in wanted.items() if not evidence.has(key)]
    if not missing:
        return None
    together = max((len(wanted.keys() & evidence.keys_of(e)) for e in near), default=0)
    short_forms = sum(token.kind == "term" and token.text[1:].isupper() for token in missing)
    only_words = not short_forms and all(token.kind == "term" for token in missing)
    enough = _ENOUGH / 2 if len(evidence.excerpts) <= _ABSTRACT else _ENOUGH - (len(missing) == 1)
    if only_words and together >= enough:
        return None
    if together - len(missing) - short_forms > _MARGIN * len(wanted):
        return None
    lacks = some([f'"{token.text}"' for token in missing])
    return Checked("not_found", f"no passage is near this, and the source lacks {lacks}")


def strange_to_abstract(description: str, quote: str, evidence: Evidence) -> str:
    """The words about a study that are not in its title, its abstract or the quote."""
    abstract = (p.text for p in evidence.paper.passages if p.part == "abstract")
    known = {token.key for token in tokens(" ".join([*abstract, quote]))}
    known = evidence.widen(known) | evidence.title_keys | evidence.own_names | vocabulary().studies
    strange = [
        t for t in tokens(description) if t.kind in ("term", "number") and t.key not in known
    ]
    return some([f'"{token.text}"' for token in strange])


def _is_telling(token: Token, evidence: Evidence) -> bool:
    if token.kind == "number":
        return token.text[-1].isdigit()
    return token.kind == "term" and (
        evidence.has(token.key) or token.key not in vocabulary().ordinary
    )
