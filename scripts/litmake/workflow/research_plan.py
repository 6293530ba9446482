"""What a job is told, and what it reads, if it may add sources."""

from litmake.records.briefs import CurateBrief, FindingsBrief
from litmake.records.claims import ConfidenceRule
from litmake.records.question import Concept
from litmake.records.research import ResearchBrief
from litmake.scope.recency import period
from litmake.scope.setup import Setup
from litmake.scope.validation import validate
from litmake.store import layout
from litmake.store.resources import config_data
from litmake.workflow import online_plan
from litmake.workflow.decided import corrections_for
from litmake.workflow.publish_plan import adds_tables


def research_brief(setup: Setup) -> ResearchBrief:
    reach, searched = online_plan.reach(setup), online_plan.searched_units(setup)
    return ResearchBrief(
        curate=curate_brief(setup),
        overrides=setup.spec.sources,
        retractions=setup.inputs.retractions,
        reach=reach,
        search=online_plan.online_brief(setup, "", reach) if reach and searched else None,
        reading={unit: findings_brief(unit, setup) for unit in setup.units},
        rule=confidence_rule(),
    )


def research_inputs(setup: Setup) -> list[str]:
    return [
        *(layout.QUESTION, layout.WORKS, layout.SOURCES, layout.SCREENING),
        *([layout.FETCHED] if setup.settings.online else []),
        *(layout.UNIT_EVIDENCE.format(unit=unit) for unit in setup.units),
    ]


def curate_brief(setup: Setup) -> CurateBrief:
    constraints = setup.spec.constraints
    earliest, latest = period(constraints.time_period, setup.inputs.as_of)
    return CurateBrief(
        units=setup.units,
        earliest=earliest,
        latest=latest,
        excluded=constraints.excluded,
        options=options_of(setup),
        online=setup.settings.online,
        window=online_plan.window(setup) if online_plan.searched_units(setup) else None,
    )


def options_of(setup: Setup) -> list[Concept]:
    return [Concept(**option.model_dump()) for option in setup.spec.options]


def findings_brief(unit: str, setup: Setup) -> FindingsBrief:
    depth = setup.preset.extraction_depth
    corrections = corrections_for(unit, setup)
    return FindingsBrief(unit=unit, depth=depth, corrections=corrections, tables=adds_tables(setup))


def confidence_rule() -> ConfidenceRule:
    return validate(ConfidenceRule, config_data("gates.yaml")["confidence"], "config/gates.yaml")
