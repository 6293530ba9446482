"""The jobs that write the draft, and the gates on its text."""

from collections.abc import Iterator

from litmake.records import briefs
from litmake.records.review_briefs import FinalGateBrief
from litmake.scope.setup import Setup
from litmake.store import layout, review_layout
from litmake.workflow import advocate_plan, review_plan
from litmake.workflow.decided import approval_of, audience_of, models_of, removed_sections
from litmake.workflow.gate_plan import gate, rules_of
from litmake.workflow.planned import Planned
from litmake.workflow.review_plan import passes_among
from litmake.write.review.floor import floor_rules


def written_units(setup: Setup) -> list[str]:
    """Those that have a section, outside a REVIEW."""
    return [unit for unit in setup.units if unit not in removed_sections(setup)]


def section_ids(setup: Setup) -> list[str]:
    """Of the body's sections. A REVIEW has none until it has an outline."""
    if setup.inputs.start_from:
        return []
    return (review_plan.outlined_sections(setup) or []) if setup.is_review else written_units(setup)


def sections_left_out(setup: Setup) -> list[str]:
    """A `remove` that names no section of this run has waived nothing."""
    named = review_plan.sections_in_outline(setup) if setup.is_review else setup.units
    return [section for section in removed_sections(setup) if section in (named or ())]


def drafting(setup: Setup) -> Iterator[Planned]:
    """With `start_from` nothing is drafted, but a REVIEW's floor of earlier reviews holds."""
    if setup.is_review:
        yield from review_plan.earlier_reviews(setup)
    if setup.inputs.start_from:
        return
    yield from review_plan.sections(setup) if setup.is_review else _by_unit(setup)
    approval = None if setup.is_review else approval_of("synthesis", setup)
    facts = briefs.GateBrief(units=setup.units, rules=rules_of("facts", setup), approval=approval)
    checks = [*gate("write.facts_gate", "facts", facts), *advocate_plan.sections_gate(setup)]
    yield from checks
    if setup.is_review:
        yield from review_plan.synthesis(setup, passes_among(checks))


def _by_unit(setup: Setup) -> Iterator[Planned]:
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


def draft(setup: Setup) -> str:
    """The report that the loops start from."""
    return layout.SYNTHESIZED if setup.is_review else layout.REPORT


def draft_passes(setup: Setup) -> list[str]:
    """What says that the draft has passed its gates."""
    return passes_among(drafting(setup))


def polish(setup: Setup, source: str) -> Iterator[Planned]:
    """From the report in `source` to `layout.POLISHED`. Only a REVIEW has one."""
    if setup.is_review:
        yield review_plan.polish(setup, source, draft_passes(setup))


def final_gate(setup: Setup, report: str) -> Iterator[Planned]:
    rules, drafted = rules_of("final", setup, "final"), not setup.inputs.start_from
    brief = FinalGateBrief(
        units=setup.units,
        rules=rules | (floor_rules() if setup.is_review else {}),
        report=report,
        drafted=drafted,
        is_review=setup.is_review,
    )
    inputs = [report, *[layout.gate("facts")] * drafted, *draft_passes(setup)]
    return gate("write.final_gate", "final", brief, inputs=inputs)


def products(setup: Setup) -> list[str]:
    parts, files = section_ids(setup), []
    if setup.is_review:
        files = [review_layout.REVIEWS, review_layout.REVIEWS_MD]
        parts += () if setup.inputs.start_from else review_layout.PARTS
    return [*files, *(layout.SECTION_MD.format(unit=part) for part in parts)]
