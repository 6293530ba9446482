"""The jobs that write a REVIEW.

Its sections are only known from its outline. The jobs from `FIRST_WRITER` on are therefore
planned from the outline that is on disk, and planned again behind the checkpoint `outlined`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from litmake.records import review_briefs as briefs
from litmake.records.briefs import GateBrief
from litmake.records.gates import CheckRule
from litmake.records.outline import Outline
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.store import review_layout as names
from litmake.workflow import advocate_plan, online_plan
from litmake.workflow.decided import approval_of, audience_of, models_of, removed_sections
from litmake.workflow.gate_plan import gate, gates_among, rules_of
from litmake.workflow.planned import Planned
from litmake.workflow.research_plan import research_brief, research_inputs

FIRST_WRITER = "write.review.introduction"


def outlined_sections(setup: Setup) -> list[str] | None:
    """None if there is no outline to go by."""
    named = sections_in_outline(setup)
    return None if named is None else [own for own in named if own not in removed_sections(setup)]


def sections_in_outline(setup: Setup) -> list[str] | None:
    """With those that the user removed."""
    try:
        outline = Outline.model_validate_json((setup.folder / layout.OUTLINE).read_bytes())
    except (OSError, ValueError):  # a missing or damaged file is about to be built again
        return None
    return [plan.id for plan in outline.sections]


def earlier_reviews(setup: Setup) -> Iterator[Planned]:
    rules = rules_of("reviews", setup, "reviews")
    brief = briefs.ReviewsBrief(units=setup.units, fewest=rules["review_count"].least or 0)
    yield Planned("write.review.reviews", "", brief)
    check = GateBrief(units=setup.units, rules=rules, approval=approval_of("reviews", setup))
    yield from gate("write.review.reviews_gate", "reviews", check)


def sections(setup: Setup) -> Iterator[Planned]:
    """From the outline to the assembled draft."""
    own = outlined_sections(setup) or []
    yield from _planning(setup)
    yield from _introduction(setup)
    written = [job for section in own for job in _section(section, setup)]
    yield from written
    texts = [names.SECTION.format(section=part) for part in (names.INTRODUCTION, *own)]
    inputs = [*texts, *passes_among(written), layout.passed(names.INTRODUCTION)]
    brief = briefs.ArticleBrief(**_article(setup))
    yield Planned("write.review.assemble", "", brief, inputs, models_of("synthesis", setup))


def synthesis(setup: Setup, passes: Sequence[str]) -> Iterator[Planned]:
    own = (layout.ANSWER, names.THEMES, names.CONCLUSION)
    brief = briefs.SynthesisBrief(
        edits={name: text for name, text in setup.inputs.edits.items() if name in own},
        rules=_for_producer("synthesis", setup, "synthesis"),
        high_stakes=setup.spec.stakes == "high",
        **_article(setup),
    )
    yield Planned("write.review.synthesis", "", brief, passes, models_of("synthesis", setup))
    rules, approval = rules_of("synthesis", setup, "synthesis"), approval_of("synthesis", setup)
    check = GateBrief(units=setup.units, rules=rules, approval=approval)
    yield from gate("write.review.synthesis_gate", "synthesis", check)
    yield from advocate_plan.whole_gate(setup)


def polish(setup: Setup, source: str, passes: Sequence[str]) -> Planned:
    outlined = not setup.inputs.start_from
    brief = briefs.PolishBrief(report=source, outlined=outlined, **_article(setup))
    inputs = [source, *passes, *[names.GROUNDWORK] * outlined]
    return Planned("write.review.polish", "", brief, inputs, models_of("synthesis", setup))


def _planning(setup: Setup) -> Iterator[Planned]:
    """A search for more papers waits for the approval. With none to make, the floor comes first."""
    searches = bool(online_plan.searched_units(setup))
    floor = GateBrief(units=setup.units, rules=rules_of("papers", setup))
    before = [layout.passed("reviews")]
    if not searches:
        yield from gate("write.review.papers_gate", "papers", floor)
        before.append(layout.passed("papers"))
    outline = briefs.OutlineBrief(
        units=setup.units,
        audience=audience_of(names.OUTLINE, setup),
        edit=setup.inputs.edits.get(names.OUTLINE),
        targets=_targets(setup),
        rules=_for_producer("outline", setup, names.OUTLINE),
    )
    yield Planned("write.review.outline", "", outline, before, models_of(names.OUTLINE, setup))
    counted = list(gate("write.review.thinnest_gate", names.PAPERS_GATE, floor))
    if searches:
        yield from (*_outline_gate(setup, []), _assign(setup, searches), *counted)
    else:
        yield from (
            _assign(setup, searches),
            *counted,
            *_outline_gate(setup, passes_among(counted)),
        )


def _outline_gate(setup: Setup, passes: list[str]) -> Iterator[Planned]:
    brief = briefs.OutlineGateBrief(
        units=[],
        rules=rules_of("outline", setup, names.OUTLINE),
        approval=approval_of("outline", setup),
        removed=removed_sections(setup),
    )
    return gate("write.review.outline_gate", "outline", brief, inputs=[layout.OUTLINE, *passes])


def _assign(setup: Setup, searches: bool) -> Planned:
    brief = briefs.AssignBrief(
        units=setup.units,
        removed=removed_sections(setup),
        edited=sorted(setup.inputs.edits),
        targets=_targets(setup),
        research=research_brief(setup) if searches else None,
    )
    inputs = [*research_inputs(setup), layout.passed("outline")] if searches else []
    return Planned("write.review.assign", "", brief, inputs)


def _introduction(setup: Setup) -> Iterator[Planned]:
    part = names.INTRODUCTION
    brief = _part(part, "introduction", setup)
    yield Planned(FIRST_WRITER, "", brief, models=models_of(part, setup))
    yield from gate("write.review.introduction_gate", part, _check(part, "introduction", setup))


def _section(own: str, setup: Setup) -> Iterator[Planned]:
    brief = _part(own, "review_section", setup)
    yield Planned("write.review.section", own, brief, models=models_of(own, setup))
    for step, name, kind in (
        ("write.review.section_gate", names.WRITTEN_GATE, "review_section"),
        ("write.review.quick_gate", names.QUICK_GATE, "review_quick"),
    ):
        yield from gate(step, name.format(section=own), _check(own, kind, setup), own)


def _part(part: str, kind: str, setup: Setup) -> briefs.PartBrief:
    return briefs.PartBrief(
        section=part,
        rules=_for_producer(kind, setup, part),
        as_of=setup.inputs.as_of,
        audience=audience_of(part, setup),
        edit=setup.inputs.edits.get(part),
    )


def _check(part: str, kind: str, setup: Setup) -> briefs.PartGateBrief:
    rules = rules_of(kind, setup, part)
    return briefs.PartGateBrief(section=part, rules=rules, as_of=setup.inputs.as_of)


def _for_producer(kind: str, setup: Setup, subject: str) -> dict[str, CheckRule]:
    """A waiver is for the text that the user saw, so it must not change how that is written."""
    rules = rules_of(kind, setup, subject)
    return {name: rule.model_copy(update={"waived": False}) for name, rule in rules.items()}


def _targets(setup: Setup) -> briefs.Targets:
    rules = rules_of("review_section", setup)
    return briefs.Targets(
        as_of=setup.inputs.as_of,
        papers=rules["paper_count"].threshold or 0,
        recent_papers=rules["recent_papers"].threshold or 0,
    )


def _article(setup: Setup) -> dict[str, Any]:
    audience = audience_of("synthesis", setup)
    return {"units": setup.units, "audience": audience, "as_of": setup.inputs.as_of}


def passes_among(jobs: Iterable[Planned]) -> list[str]:
    return [layout.passed(name) for name in gates_among(jobs)]
