"""The options side by side, with a row for each outcome and kind of comparison."""

from collections.abc import Callable, Iterator

from litmake.publish.citer import Citer
from litmake.publish.kinds.results import Basis, Result
from litmake.publish.material import Material
from litmake.text import markdown as md
from litmake.text.wording import capitalise

NO_EVIDENCE = "No evidence found"
_BASES: tuple[Basis, ...] = ("head to head", "against control", "against something else")
_LEGEND = (
    "Only a head-to-head row compares the options. In an indirect row each was tested against "
    "something else, in different studies, so its cells cannot be set against each other. "
    f"“{NO_EVIDENCE}” means that no result could be counted, not that there is no effect."
)

Summary = Callable[[list[Result]], str]
"""The last cell of a row that has results, as plain text."""


def matrix(
    material: Material, found: list[Result], citer: Citer, ends: tuple[str, str], summary: Summary
) -> list[str]:
    """`ends` are the headers of the first and the last column."""
    options = [option.name for option in material.edition.options]
    rows = [
        [
            md.escape(label),
            *(_cell([r for r in own if r.option == name], citer) for name in options),
            md.escape(summary(own) if own else "None"),
        ]
        for label, own in _rows(material, found)
    ]
    return [md.table([ends[0], *map(md.escape, options), ends[1]], rows), _LEGEND]


def _rows(material: Material, found: list[Result]) -> Iterator[tuple[str, list[Result]]]:
    """The head-to-head row is there even if it is empty."""
    for unit in material.edition.units:
        of_unit = [r for r in found if r.claim.unit == unit.id and r.basis in _BASES]
        for outcome in dict.fromkeys(r.claim.outcome for r in of_unit) or [unit.name]:
            for basis in _BASES:
                own = [r for r in of_unit if (r.claim.outcome, r.basis) == (outcome, basis)]
                if basis == "head to head":
                    yield f"{capitalise(outcome)}, {basis}", own
                elif own:
                    yield f"{capitalise(outcome)}, {basis} (indirect)", own


def _cell(own: list[Result], citer: Citer) -> str:
    return " ".join(result.told(citer, in_full=False) for result in own) or NO_EVIDENCE
