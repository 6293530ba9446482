"""The jobs that write the draft, and the gates on its text."""

from collections.abc import Iterator

from litmake.records import briefs
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.workflow import advocate_plan
from litmake.workflow.decided import approval_of, audience_of, models_of, removed_sections
from litmake.workflow.gate_plan import gate, gates_among, rules_of
from litmake.workflow.planned import Planned


def written_units(setup: Setup) -> list[str]:
    """Those that have a section."""
    return [unit for unit in setup.units if unit not in removed_sections(setup)]


def drafting(setup: Setup) -> Iterator[Planned]:
    units, edits = setup.units, setup.inputs.edits
    for unit in written_units(setup):
        section = briefs.SectionBrief(
            unit=unit,
            audience=audience_of(unit, setup),
            edit=edits.get(unit),
            advocate=advocate_plan.applies(setup),
            year=setup.inputs.as_of.year,
        )
        yield Planned("write.section", unit, section, models=models_of(unit, setup))
        check = briefs.GateBrief(units=[unit], rules=rules_of("section", setup, unit))
        yield from gate("write.section_gate", layout.SECTION_GATE.format(unit=unit), check, unit)
    assemble = briefs.AssembleBrief(
        units=units,
        audience=audience_of("synthesis", setup),
        edits={name: text for name, text in edits.items() if name not in units},
        removed=[unit for unit in units if unit not in written_units(setup)],
    )
    per_unit = (layout.SECTION, layout.passed(layout.SECTION_GATE))
    inputs = [pattern.format(unit=unit) for pattern in per_unit for unit in written_units(setup)]
    yield Planned("write.assemble", "", assemble, inputs, models_of("synthesis", setup))
    approval = approval_of("synthesis", setup)
    facts = briefs.GateBrief(units=units, rules=rules_of("facts", setup), approval=approval)
    yield from gate("write.facts_gate", "facts", facts)
    yield from advocate_plan.sections_gate(setup)


def draft(setup: Setup) -> str:
    """The report that the loops start from."""
    return layout.REPORT


def draft_passes(setup: Setup) -> list[str]:
    """What says that the draft has passed its gates."""
    return [layout.passed(name) for name in gates_among(drafting(setup))]


def final_gate(setup: Setup, report: str) -> Iterator[Planned]:
    rules = rules_of("final", setup, "final")
    brief = briefs.GateBrief(units=setup.units, rules=rules, report=report)
    inputs = [report, layout.gate("facts"), *draft_passes(setup)]
    return gate("write.final_gate", "final", brief, inputs=inputs)


def products(setup: Setup) -> list[str]:
    return [layout.SECTION_MD.format(unit=unit) for unit in written_units(setup)]
