"""A decision on a failed gate, from what the user typed."""

from argparse import Namespace

from litmake.gates.choices import choices, failures, is_adjustable
from litmake.records.advocate import SectionDebate
from litmake.records.decisions import Decision
from litmake.records.errors import InputError
from litmake.records.gates import Check, Gate
from litmake.store.runlog import now
from litmake.text.wording import listing


def escape(arguments: Namespace, gates: list[Gate], is_review: bool) -> Decision:
    """`gates` are the failed ones on the thing that is decided."""
    what, choice = arguments.what, arguments.decision
    failed = [check for gate in gates for check in failures(gate)]
    offered = [c for c in choices(gates[0]) if all(c in choices(gate) for gate in gates)]
    if choice not in offered:
        raise InputError(_refusal(what, choice, failed, offered))
    if choice == "restructure" and not is_review:
        raise InputError("Only a REVIEW has an outline. Change `research_units` in the SPEC.")
    if choice == "rewrite" and not arguments.guidance.strip():
        raise InputError('`rewrite` needs --guidance "…", which says what to do differently.')
    return Decision(
        what=what,
        decision=choice,
        timestamp=now(),
        issues=list(dict.fromkeys(check.name for check in failed)),
        sections=_challenged(gates[0]) if choice == "rewrite" else [],
        thresholds=_thresholds(arguments.set, gates) if choice == "adjust" else {},
        model=arguments.model,
        guidance=arguments.guidance,
    )


def _refusal(what: str, choice: str, failed: list[Check], offered: list[str]) -> str:
    others = f"The choices are {listing(offered, 'or')}." if offered else ""
    if choice in ("accept", "adjust") and (firm := [check for check in failed if check.floor]):
        figure = "" if firm[0].value is None else f" at {firm[0].value}"
        return (
            f"HALT: {what} fails {firm[0].name}{figure}, which is the quality floor, and no "
            f"decision gets past that. {firm[0].cure} {others}"
        )
    return f"`{choice}` does not apply to {what}. {others}"


def _challenged(gate: Gate) -> list[str]:
    return [
        record.section_id
        for record in gate.records
        if isinstance(record, SectionDebate)
        and (record.is_disputed or record.fundamentally_weak or not record.thesis_identified)
    ] or ["synthesis"]


def _thresholds(typed: list[str], gates: list[Gate]) -> dict[str, int]:
    """With none typed, each missed threshold becomes the figure that was reached."""
    if not typed:
        missed = (check for gate in gates for check in failures(gate) if is_adjustable(check))
        return {check.name: check.value for check in missed if check.value is not None}
    known = {check.name: check for gate in gates for check in gate.checks if is_adjustable(check)}
    thresholds = {}
    for pair in typed:
        name, _, value = pair.partition("=")
        if name not in known or not value.isdecimal() or len(value) > 9:
            raise InputError(
                f"--set takes CHECK=NUMBER, not `{pair}`. The checks are {listing(known)}."
            )
        if int(value) < (least := known[name].least or 0):
            raise InputError(f"HALT: {name}={value} is under the quality floor of {least}.")
        thresholds[name] = int(value)
    return thresholds
