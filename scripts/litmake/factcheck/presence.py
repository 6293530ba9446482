"""Whether a source speaks of what a sentence is about at all."""

from collections.abc import Sequence

from litmake.checks.quotes import Match
from litmake.factcheck.evidence import Evidence
from litmake.factcheck.figures import fits, numbers
from litmake.factcheck.verdicts import Checked
from litmake.factcheck.words import Token, tokens, vocabulary
from litmake.text.wording import some

_MARGIN = 0.25
_ENOUGH = 4
"""A passage with this many of a sentence's terms is on its subject. Fewer will do if only one
word is missing, or if the source is short."""
_SHORT = 30
"""The most sentences of a short source."""
_SAME_SUBJECT = 1 / 3
"""An abstract with this share of a sentence's terms may be of a paper that says the rest."""


def absence(sentence: str, near: Sequence[Match], evidence: Evidence) -> Checked | None:
    """Weighs what one passage has of the sentence against what the whole source lacks.

    A paraphrase brings words of its own, so an everyday word that is missing counts for nothing.
    It does not bring numbers or short forms.
    """
    wanted = {
        token.key: token
        for token in tokens(sentence)
        if token.key not in evidence.own_names and _is_telling(token, evidence)
    }
    missing = [token for token in wanted.values() if _is_missing(token, near, evidence)]
    if not missing or _is_near(set(wanted), missing, near, evidence):
        return None
    lacks = some([f'"{token.text}"' for token in missing])
    had = [evidence.has(key) for key, token in wanted.items() if token.kind == "term"]
    if evidence.is_abstract and any(had) and sum(had) >= _SAME_SUBJECT * len(had):
        return Checked("unsure", f"the source lacks {lacks}")
    return Checked("not_found", f"no passage is near this, and the source lacks {lacks}")


def _is_missing(token: Token, near: Sequence[Match], evidence: Evidence) -> bool:
    """A number may have been rounded from the nearest passage's."""
    given = numbers(tokens(near[0].text)) if near and token.kind == "number" else []
    return not (evidence.has(token.key) or any(fits(token, other) for other in given))


def _is_near(
    wanted: set[str], missing: Sequence[Token], near: Sequence[Match], evidence: Evidence
) -> bool:
    together = max((len(wanted & evidence.keys_of(e)) for e in near), default=0)
    short_forms = sum(token.kind == "term" and token.text[1:].isupper() for token in missing)
    only_words = not short_forms and all(token.kind == "term" for token in missing)
    enough = _ENOUGH / 2 if len(evidence.excerpts) <= _SHORT else _ENOUGH - (len(missing) == 1)
    margin = together - len(missing) - short_forms
    return (only_words and together >= enough) or margin > _MARGIN * len(wanted)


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
