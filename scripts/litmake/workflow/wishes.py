"""Refusing a name in `priorities` or `better` that nothing can match, before any work."""

from contextlib import suppress
from difflib import get_close_matches

from litmake.extract.preferences import belongs_to, is_same_name
from litmake.records.claims import Claims
from litmake.records.errors import InputError, LitmakeError
from litmake.records.question import Unit
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.store.artifacts import load
from litmake.text.wording import listing


def refuse_unknown_names(setup: Setup) -> None:
    spec = setup.spec
    units = [Unit(id="", **typed.model_dump()) for typed in spec.research_units]
    known = [name for unit in units for name in (unit.name, *unit.key_terms)]
    for unit in units:  # missing key terms will be drawn from the question
        unit.key_terms = unit.key_terms or [spec.research_question]
    for key, names in (("priorities", spec.priorities), ("better", spec.better)):
        for name in names:
            if not (any(belongs_to(name, unit) for unit in units) or _was_found(name, setup)):
                choices = get_close_matches(name, known, 1) or dict.fromkeys(known)
                raise InputError(
                    f"{layout.SPEC}: `{key}` names {name}, which is no unit, key term or outcome. "
                    f"Write {listing(choices, 'or')}, or add it to a unit's `key_terms`."
                )


def _was_found(name: str, setup: Setup) -> bool:
    """An engine may have named an outcome in words of the papers' own."""
    with suppress(OSError, LitmakeError):
        claims = load(setup.folder / layout.CLAIMS, Claims).claims
        return any(is_same_name(name, claim.outcome) for claim in claims)
    return setup.settings.replay
