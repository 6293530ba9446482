"""Every job that a run can have, with the brief that it gets."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import get_args

from litmake.records import briefs
from litmake.records.inputs import LibraryFile
from litmake.records.online import CompletionBrief, FetchBrief, UrlsBrief, ViewsBrief
from litmake.records.question import Question, Unit
from litmake.records.state import Phase
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.text.digest import digest
from litmake.workflow import (
    archive_plan,
    formats_plan,
    online_plan,
    publish_plan,
    supervise_plan,
    write_plan,
)
from litmake.workflow.decided import aborted_at, approval_of
from litmake.workflow.gate_plan import gate, gates_among, plain_gate, rules_of
from litmake.workflow.planned import Planned, job_name
from litmake.workflow.research_plan import confidence_rule, curate_brief, findings_brief, options_of

__all__ = [
    "FILES_PER_SHARD",
    "Planned",
    "confidence_rule",
    "job_name",
    "plan",
    "products",
    "shards",
]

FILES_PER_SHARD = 100
_NOT_SCOPE = {"format_version", "stakes", "sources", "contested"}


def plan(setup: Setup) -> dict[Phase, list[Planned]]:
    """In an order in which each job comes after those whose files it reads."""
    phases = (_parse, _discover, _curate, _extract, _compile, _synthesize, _critique)
    named = zip(get_args(Phase), phases, strict=False)
    jobs = {name: list(phase(setup)) for name, phase in named}
    jobs["synthesize"] += _publish(setup, gates_among(chain(*jobs.values())))
    return jobs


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
    per_unit = (layout.FINDINGS, layout.FINDINGS_MD)
    return [
        *(layout.LIBRARY, layout.LIBRARY_MD, layout.DEDUP_LOG, layout.RETRACTION_FLAGS),
        *(layout.SOURCES, layout.SOURCES_MD, layout.CLAIMS, layout.CLAIMS_MD),
        *(pattern.format(unit=unit) for pattern in per_unit for unit in setup.units),
        *write_plan.products(setup),
        *supervise_plan.products(setup),
        *publish_plan.products(setup),
        *formats_plan.products(setup),
        *([layout.PAYWALLED_MD] if setup.settings.online else []),
        layout.CHANGES,
    ]


def _parse(setup: Setup) -> Iterator[Planned]:
    spec = setup.spec
    question = Question(
        text=spec.research_question,
        terms=spec.key_search_terms,
        options=options_of(setup),
        in_scope=spec.in_scope,
        out_of_scope=[*spec.out_of_scope, *spec.constraints.excluded.perspectives],
    )
    yield Planned("scope.question", "", briefs.QuestionBrief(question=question))
    for folder, typed in zip(setup.units, spec.research_units, strict=True):
        unit = Unit(id=folder, **typed.model_dump())
        yield Planned(
            "scope.unit", folder, briefs.UnitTermsBrief(question=question.text, unit=unit)
        )
    approval, rules = approval_of("scope", setup), rules_of("scope", setup, "scope")
    if setup.is_review:
        rules["question_specific"].blocking = True
    typed_scope = spec.model_dump(mode="json", exclude=_NOT_SCOPE, exclude_defaults=True)
    stand_in = not setup.is_review
    scope = briefs.ScopeGateBrief(
        rules=rules,
        question=question.text,
        success_criteria=spec.success_criteria or [spec.user_context.use_case] * stand_in,
        in_scope=spec.in_scope or [unit.name for unit in spec.research_units] * stand_in,
        out_of_scope=spec.out_of_scope,
        approval=approval,
        scope=typed_scope if approval else {},
    )
    # An abort is enforced at the first gate, so that nothing more is paid for.
    yield from gate("scope.scope_gate", "scope", scope, aborted=aborted_at(setup))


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
    if not setup.settings.online:
        yield _notices(setup)
    yield Planned("curate.sources", "", curate_brief(setup))
    if setup.settings.online:
        views = ViewsBrief(units=setup.units, passes=online_plan.viewed_passes(setup))
        yield Planned("curate.online_views", "", views)
    yield from plain_gate("curate.retraction_gate", "retraction", setup, [])
    yield Planned("curate.dossiers", "", briefs.UnitsBrief(units=setup.units))


def _extract(setup: Setup) -> Iterator[Planned]:
    for unit in setup.units:
        yield Planned("extract.findings", unit, findings_brief(unit, setup))


def _compile(setup: Setup) -> Iterator[Planned]:
    rule, units = confidence_rule(), setup.units
    for unit in units:
        yield Planned("extract.grouping", unit, briefs.GroupBrief(unit=unit, rule=rule))
    explained = setup.spec.contested or publish_plan.compares(setup)
    explained = explained or supervise_plan.may_add_sources(setup)
    claims = briefs.ClaimsBrief(units=units, rule=rule, contested=explained)
    yield Planned("extract.claims", "", claims)
    for name in ("minimum", "depth", "safety"):
        yield from plain_gate(f"extract.{name}_gate", name, setup, units)
    yield from publish_plan.compiling(setup)


def _synthesize(setup: Setup) -> Iterator[Planned]:
    yield from write_plan.drafting(setup)
    yield from supervise_plan.jobs(setup)
    yield from write_plan.final_gate(setup, supervise_plan.final_report(setup))


def _publish(setup: Setup, gates: list[str]) -> Iterator[Planned]:
    report, removed = supervise_plan.final_report(setup), write_plan.sections_left_out(setup)
    yield from publish_plan.jobs(setup, report, gates, removed)
    yield from formats_plan.jobs(setup)


def _critique(setup: Setup) -> Iterator[Planned]:
    files = products(setup)
    yield archive_plan.changes(files)
    yield publish_plan.critique(setup, files)
    yield archive_plan.archive(setup)
