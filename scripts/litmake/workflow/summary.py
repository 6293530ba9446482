"""A finished build's last words."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from litmake.records.gates import Gate
from litmake.records.state import State
from litmake.store import layout
from litmake.store.artifacts import load
from litmake.text.normalise import shorten, tidy
from litmake.text.wording import count
from litmake.workflow.words import counts_line, spending_lines

_SHOWN, _WIDTH = 5, 160


def summary(folder: Path, state: State, gates: Iterable[str]) -> Iterator[str]:
    """The report's path comes last, where the eye and `tail -1` look for it."""
    warnings = list(dict.fromkeys(_warnings(folder, gates)))
    for warning in warnings[:_SHOWN]:
        yield f"Warning: {shorten(tidy(warning), _WIDTH)}"
    if len(warnings) > _SHOWN:
        yield f"{count(len(warnings) - _SHOWN, 'more warning')} in gates/."
    yield f"{counts_line(state)}; {count(len(warnings), 'warning')}; {spending_lines(state)[0]}."
    yield f"The report is {folder / layout.DELIVERABLE}"


def _warnings(folder: Path, gates: Iterable[str]) -> Iterator[str]:
    for name in gates:
        if not (path := folder / layout.gate(name)).exists():
            continue
        gate = load(path, Gate)
        yield from (f"gate {name}, {warning}" for warning in gate.warnings)
        for check in gate.checks:
            if check.waived:
                yield f"gate {name}, {check.name} failed and was waived"
            elif check.passed is None and check.type == "automated":
                yield f"gate {name}, {check.name} was not checked: {check.details}"
