"""The jobs of a gate, and its rules once the floor and the user's decisions are applied."""

from collections.abc import Iterable, Iterator, Sequence

from litmake.gates.floor import floored
from litmake.records import briefs
from litmake.records.base import Model
from litmake.records.errors import InputError
from litmake.records.gates import CheckRule
from litmake.scope.setup import Setup
from litmake.scope.validation import refuse_unknown, validate
from litmake.store import layout
from litmake.store.resources import config_data
from litmake.workflow.decided import decisions_on
from litmake.workflow.planned import Planned

_ENFORCE = "gates.enforce"
_CONFIGURABLE = {"type", "blocking", "threshold"}


def rules_of(kind: str, setup: Setup, subject: str = "") -> dict[str, CheckRule]:
    """`kind` is a key of `gates` in the config. `subject` is what `litmake decide` calls it."""
    rules, configured = {}, config_data("gates.yaml")["gates"]
    if not configured.get(kind):
        raise InputError(f"config/gates.yaml: gate `{kind}` has no checks. Put them back.")
    for name, typed in configured[kind].items():
        origin = f"config/gates.yaml, {kind}.{name}"
        if odd := sorted(typed.keys() - _CONFIGURABLE):
            raise InputError(f"{origin}: `{odd[0]}` is not `type`, `blocking` or `threshold`.")
        if typed.get("threshold") == "preset":
            typed = typed | {"threshold": setup.preset.min_sources_per_unit}
        rules[name] = floored(kind, name, validate(CheckRule, typed, origin), origin)
    for decision in decisions_on(subject, setup, "accept", "adjust") if subject else ():
        known = {name for checks in configured.values() for name in checks or ()}
        refuse_unknown(decision.thresholds, sorted(known), layout.DECISIONS)
        for name, rule in rules.items():
            rule.waived |= decision.decision == "accept" and name in decision.issues
            if name in decision.thresholds and rule.threshold is not None:
                rule.adjusted_from = rule.adjusted_from or rule.threshold
                rule.threshold = decision.thresholds[name]
                floored(kind, name, rule, layout.DECISIONS)
    return rules


def gate(
    step: str,
    name: str,
    brief: Model,
    wildcard: str = "",
    inputs: Sequence[str] = (),
    aborted: str = "",
) -> Iterator[Planned]:
    yield Planned(step, wildcard, brief, inputs)
    yield Planned(_ENFORCE, name, briefs.EnforceBrief(gate=name, aborted=aborted))


def plain_gate(step: str, name: str, setup: Setup, units: list[str]) -> Iterator[Planned]:
    skipped = name == "safety" and not setup.preset.safety_gate
    rules = {} if skipped else rules_of(name, setup)
    return gate(step, name, briefs.GateBrief(units=units, rules=rules))


def gates_among(jobs: Iterable[Planned]) -> list[str]:
    return [job.wildcard for job in jobs if job.step == _ENFORCE]
