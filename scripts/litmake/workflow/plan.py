"""Every job that a run can have, with the brief that it gets."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, get_args

from litmake.records import briefs
from litmake.records.base import Model
from litmake.records.claims import ConfidenceRule
from litmake.records.decisions import Correction
from litmake.records.edition import Method
from litmake.records.gates import CheckRule
from litmake.records.inputs import LibraryFile
from litmake.records.online import CompletionBrief, FetchBrief, UrlsBrief, ViewsBrief
from litmake.records.question import Audience, Concept, Question, Unit
from litmake.records.state import Phase
from litmake.scope.recency import period
from litmake.scope.setup import Setup
from litmake.scope.validation import validate
from litmake.store import layout
from litmake.store.resources import WORKFLOW, config_data
from litmake.text.digest import digest
from litmake.workflow import online_plan

FILES_PER_SHARD = 100
_LONGEST_NOTES = 8000


class Planned(NamedTuple):
    step: str
    wildcard: str
    brief: Model

    @property
    def name(self) -> str:
        return job_name(self.step, self.wildcard)


def job_name(step: str, wildcard: str) -> str:
    return f"{step}.{wildcard}" if wildcard else step


def plan(setup: Setup) -> dict[Phase, list[Planned]]:
    """In an order in which each job comes after those whose files it reads."""
    phases = (_parse, _discover, _curate, _extract, _compile, _synthesize, _critique)
    return {name: list(jobs(setup)) for name, jobs in zip(get_args(Phase), phases, strict=False)}


def shards(setup: Setup) -> dict[str, list[LibraryFile]]:
    """A file's shard follows from its name, so a new file leaves the other shards as they are."""
    urls = online_plan.urls(setup)
    files = [file for file in setup.inputs.library if file.name not in urls]
    count = 1 << ((len(files) - 1) // FILES_PER_SHARD).bit_length()
    sharded = defaultdict(list)
    for file in files:
        sharded[str(int(digest(file.name)[:8], 16) % count)].append(file)
    return dict(sorted(sharded.items()))


def products(setup: Setup) -> list[str]:
    """What a finished run holds, beside the critique and the contradictions."""
    per_unit = (layout.FINDINGS, layout.FINDINGS_MD, layout.SECTION_MD)
    return [
        *(layout.LIBRARY, layout.LIBRARY_MD, layout.DEDUP_LOG, layout.RETRACTION_FLAGS),
        *(layout.SOURCES, layout.SOURCES_MD, layout.CLAIMS, layout.CLAIMS_MD),
        *(pattern.format(unit=unit) for pattern in per_unit for unit in setup.units),
        *(layout.DELIVERABLE, layout.EDITION, layout.EVIDENCE, layout.BIBTEX, layout.RIS),
        *(layout.CONVERTED.format(format=kind) for kind in setup.settings.formats),
        *([layout.PAYWALLED_MD] if setup.settings.online else []),
    ]


def confidence_rule() -> ConfidenceRule:
    return validate(ConfidenceRule, config_data("gates.yaml")["confidence"], "config/gates.yaml")


def _rules(gate: str, setup: Setup) -> dict[str, CheckRule]:
    rules = {}
    for name, rule in config_data("gates.yaml")["gates"][gate].items():
        if rule.get("threshold") == "preset":
            rule = rule | {"threshold": setup.preset.min_sources_per_unit}
        rules[name] = validate(CheckRule, rule, f"config/gates.yaml, {gate}.{name}")
    return rules


def _gate(step: str, gate: str, brief: Model, wildcard: str = "") -> Iterator[Planned]:
    yield Planned(step, wildcard, brief)
    yield Planned("gates.enforce", gate, briefs.EnforceBrief(gate=gate))


def _plain_gate(step: str, gate: str, setup: Setup, units: list[str]) -> Iterator[Planned]:
    skipped = gate == "safety" and not setup.preset.safety_gate
    rules = {} if skipped else _rules(gate, setup)
    return _gate(step, gate, briefs.GateBrief(units=units, rules=rules))


def _options(setup: Setup) -> list[Concept]:
    return [Concept(**option.model_dump()) for option in setup.spec.options]


def _parse(setup: Setup) -> Iterator[Planned]:
    spec = setup.spec
    question = Question(
        text=spec.research_question,
        terms=spec.key_search_terms,
        options=_options(setup),
        in_scope=spec.in_scope,
        out_of_scope=[*spec.out_of_scope, *spec.constraints.excluded.perspectives],
    )
    yield Planned("scope.question", "", briefs.QuestionBrief(question=question))
    for folder, typed in zip(setup.units, spec.research_units, strict=True):
        unit = Unit(id=folder, **typed.model_dump())
        yield Planned(
            "scope.unit", folder, briefs.UnitTermsBrief(question=question.text, unit=unit)
        )
    scope = briefs.ScopeGateBrief(
        rules=_rules("scope", setup),
        question=question.text,
        success_criteria=spec.success_criteria or [spec.user_context.use_case],
        in_scope=spec.in_scope or [unit.name for unit in spec.research_units],
        out_of_scope=spec.out_of_scope,
    )
    yield from _gate("scope.scope_gate", "scope", scope)


def _discover(setup: Setup) -> Iterator[Planned]:
    sharded = shards(setup)
    for shard, files in sharded.items():
        yield Planned("discover.read", shard, briefs.ShardBrief(shard=shard, files=files))
    reach, urls = online_plan.reach(setup), online_plan.urls(setup)
    online, searched = setup.settings.online, online_plan.searched_units(setup)
    overrides = setup.spec.sources
    if reach and urls:
        yield Planned("discover.urls", "", UrlsBrief(reach=reach, urls=urls))
    yield Planned(
        "discover.library", "", briefs.LibraryBrief(shards=list(sharded), urls=bool(urls))
    )
    if reach:
        yield Planned("curate.completion", "", CompletionBrief(reach=reach, overrides=overrides))
        for unit in searched:
            yield Planned("discover.online", unit, online_plan.online_brief(setup, unit, reach))
    duplicates = briefs.DuplicatesBrief(overrides=overrides, online=online, searched=searched)
    yield Planned("curate.duplicates", "", duplicates)
    yield Planned("discover.screening", "", briefs.Online(online=online, searched=searched))
    if reach:
        # Whether a work speaks to a unit is told from its full text, so these two come early.
        yield _notices(setup)
        yield Planned("curate.fetch", "", FetchBrief(reach=reach))
    counter = "counterevidence" in setup.preset.passes
    for unit in setup.units:
        search = briefs.SearchBrief(
            unit=unit, counterevidence=counter, online=online, searched=bool(searched)
        )
        yield Planned("discover.search", unit, search)
    if counter:
        yield Planned("discover.counterevidence", "", briefs.UnitsBrief(units=setup.units))


def _notices(setup: Setup) -> Planned:
    brief = briefs.NoticesBrief(
        retractions=setup.inputs.retractions, reach=online_plan.reach(setup)
    )
    return Planned("curate.notices", "", brief)


def _curate(setup: Setup) -> Iterator[Planned]:
    constraints = setup.spec.constraints
    earliest, latest = period(constraints.time_period, setup.inputs.as_of)
    curate = briefs.CurateBrief(
        units=setup.units,
        earliest=earliest,
        latest=latest,
        excluded=constraints.excluded,
        options=_options(setup),
        online=setup.settings.online,
        window=online_plan.window(setup) if online_plan.searched_units(setup) else None,
    )
    if not setup.settings.online:
        yield _notices(setup)
    yield Planned("curate.sources", "", curate)
    if setup.settings.online:
        views = ViewsBrief(units=setup.units, passes=online_plan.viewed_passes(setup))
        yield Planned("curate.online_views", "", views)
    yield from _plain_gate("curate.retraction_gate", "retraction", setup, [])
    yield Planned("curate.dossiers", "", briefs.UnitsBrief(units=setup.units))


def _extract(setup: Setup) -> Iterator[Planned]:
    for unit in setup.units:
        corrections: dict[str, Correction] = {
            entry.what: entry.decision
            for entry in setup.inputs.decisions
            if entry.unit in ("", unit)
        }
        depth = setup.preset.extraction_depth
        brief = briefs.FindingsBrief(unit=unit, depth=depth, corrections=corrections)
        yield Planned("extract.findings", unit, brief)


def _compile(setup: Setup) -> Iterator[Planned]:
    rule, units = confidence_rule(), setup.units
    for unit in units:
        yield Planned("extract.grouping", unit, briefs.GroupBrief(unit=unit, rule=rule))
    claims = briefs.ClaimsBrief(units=units, rule=rule, contested=setup.spec.contested)
    yield Planned("extract.claims", "", claims)
    for gate in ("minimum", "depth", "safety"):
        yield from _plain_gate(f"extract.{gate}_gate", gate, setup, units)
    yield Planned("extract.contradictions", "", briefs.UnitsBrief(units=units))


def _synthesize(setup: Setup) -> Iterator[Planned]:
    audience = Audience(notes=setup.notes[:_LONGEST_NOTES], **setup.spec.user_context.model_dump())
    units, edits = setup.units, setup.inputs.edits
    for unit in units:
        section = briefs.SectionBrief(unit=unit, audience=audience, edit=edits.get(unit))
        yield Planned("write.section", unit, section)
        check = briefs.GateBrief(units=[unit], rules=_rules("section", setup))
        yield from _gate("write.section_gate", layout.SECTION_GATE.format(unit=unit), check, unit)
    opening = {name: text for name, text in edits.items() if name not in units}
    assemble = briefs.AssembleBrief(units=units, audience=audience, edits=opening)
    yield Planned("write.assemble", "", assemble)
    for gate in ("facts", "final"):
        yield from _plain_gate(f"write.{gate}_gate", gate, setup, units)
    style = setup.inputs.style or (WORKFLOW / "config" / "numeric.csl").read_text(encoding="utf-8")
    publish = briefs.PublishBrief(
        units=units,
        method=_method(setup),
        style=style,
        online=setup.settings.online,
        searched=online_plan.searched_units(setup),
    )
    yield Planned("publish.deliverable", "", publish)
    for kind in ("html", "docx", "tex"):
        yield Planned("publish.convert", kind, briefs.ConvertBrief(format=kind))


def _critique(setup: Setup) -> Iterator[Planned]:
    brief = briefs.CritiqueBrief(targets=setup.preset.tier_targets, files=products(setup))
    yield Planned("publish.critique", "", brief)


def _method(setup: Setup) -> Method:
    settings, preset = setup.settings, setup.preset
    missing = {
        "approvals": bool(setup.spec.stakes) and not settings.auto,
        "structured extraction": preset.always_structured,
        "the devil's advocate (gate 6c)": settings.preset != "quick",
        "the supervision loops": True,
    }
    used = (settings.models.get(role, "") for role in ("checker", "writer"))
    return Method(
        use_case=setup.spec.user_context.use_case,
        as_of=setup.inputs.as_of,
        preset=settings.preset,
        depth=preset.extraction_depth,
        engine=settings.engine,
        models=list(dict.fromkeys(used)) if settings.engine == "claude" else [],
        not_run=[step for step, wanted in missing.items() if wanted],
        recency=online_plan.recency_words(setup),
    )
