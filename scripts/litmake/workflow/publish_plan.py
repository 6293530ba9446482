"""The deliverable, and the jobs that only some kinds of it need."""

from collections.abc import Iterator

from litmake.records import briefs
from litmake.records.edition import Method
from litmake.records.publishing import AppraisalBrief, ContradictionsBrief, StructuredBrief
from litmake.records.question import Audience
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.store.resources import WORKFLOW
from litmake.workflow import online_plan
from litmake.workflow.planned import Planned
from litmake.workflow.wishes import refuse_unknown_names


def compiling(setup: Setup) -> Iterator[Planned]:
    for unit in setup.units if is_structured(setup) else ():
        structured = StructuredBrief(unit=unit, better=setup.spec.better)
        yield Planned("extract.structured.unit", unit, structured)


def jobs(setup: Setup, report: str, gates: list[str], removed: list[str]) -> Iterator[Planned]:
    refuse_unknown_names(setup)
    method = _method(setup, removed)
    contradictions = ContradictionsBrief(units=setup.units, report=report)
    yield Planned("extract.contradictions", "", contradictions, [report])
    if method.is_appraised:
        yield _appraisal(setup, report, method)
    style = setup.inputs.style or (WORKFLOW / "config" / "numeric.csl").read_text(encoding="utf-8")
    brief = briefs.PublishBrief(
        units=setup.units,
        method=method,
        style=style,
        online=setup.settings.online,
        searched=online_plan.searched_units(setup),
        report=report,
        gates=gates,
    )
    inputs = [report, *map(layout.gate, gates), *map(layout.passed, gates)]
    inputs += [layout.APPRAISAL] * method.is_appraised
    yield Planned("publish.deliverable", "", brief, inputs)


def _appraisal(setup: Setup, report: str, method: Method) -> Planned:
    brief = AppraisalBrief(
        units=setup.units,
        report=report,
        kinds=method.kinds,
        audience=Audience(**setup.spec.user_context.model_dump()),
        better=setup.spec.better,
        priorities=setup.spec.priorities,
    )
    inputs = [report, layout.passed("final"), *_structured_files(setup)]
    return Planned("publish.appraisal.step", "", brief, inputs)


def _structured_files(setup: Setup) -> list[str]:
    return [layout.STRUCTURED.format(unit=unit) for unit in setup.units if is_structured(setup)]


def critique(setup: Setup, files: list[str]) -> Planned:
    brief = briefs.CritiqueBrief(targets=setup.preset.tier_targets, files=files)
    return Planned("publish.critique", "", brief, files)


def products(setup: Setup) -> list[str]:
    always = [layout.DELIVERABLE, layout.EDITION, layout.EVIDENCE, layout.BIBTEX, layout.RIS]
    return [*always, *_structured_files(setup)]


def _method(setup: Setup, removed: list[str]) -> Method:
    settings, preset = setup.settings, setup.preset
    used = (settings.models.get(role, "") for role in ("checker", "writer"))
    return Method(
        use_case=setup.spec.user_context.use_case,
        as_of=setup.inputs.as_of,
        preset=settings.preset,
        depth=preset.extraction_depth,
        engine=settings.engine,
        models=list(dict.fromkeys(used)) if settings.engine == "claude" else [],
        not_run=[],
        recency=online_plan.recency_words(setup),
        kinds=list(dict.fromkeys(setup.spec.deliverables)),
        removed=removed,
        tables=adds_tables(setup),
    )


def compares(setup: Setup) -> bool:
    return not {"VERDICT", "COMPARISON"}.isdisjoint(setup.spec.deliverables)


def adds_tables(setup: Setup) -> bool:
    """Papers give most of their figures in tables, which medium depth leaves out."""
    return is_structured(setup) and setup.preset.extraction_depth == "medium"


def is_structured(setup: Setup) -> bool:
    return setup.preset.always_structured or compares(setup)
