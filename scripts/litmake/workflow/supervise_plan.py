"""The chain of supervision loops."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from litmake.records.errors import InputError
from litmake.records.supervision import START, LinkBrief, LoopBrief, StartBrief
from litmake.scope.setup import Setup
from litmake.store import layout, review_layout
from litmake.text.wording import listing
from litmake.workflow import write_plan
from litmake.workflow.decided import audience_of
from litmake.workflow.gate_plan import gates_among
from litmake.workflow.planned import Planned
from litmake.workflow.research_plan import research_brief, research_inputs


class Loop(NamedTuple):
    number: int
    """What the setting `loops` turns it on by."""
    step: str
    title: str
    researches: bool = False
    own_folder: str = ""

    @property
    def folder(self) -> str:
        return self.own_folder or f"loop{self.number}"


LOOPS = [
    Loop(1, "supervise.depth", "Loop 1 (theoretical depth)", researches=True),
    Loop(2, "supervise.literature", "Loop 2 (literature bases)", researches=True),
    Loop(3, "supervise.structure", "Loop 3 (structure)"),
    Loop(4, "supervise.deep_edit", "Loop 4 (deep edit)", researches=True),
    Loop(4, "supervise.cohesion", "The cohesion check", own_folder="cohesion"),
]
"""In the order in which they run. The polish of a REVIEW follows them, and then `LAST`."""
LAST = Loop(5, "supervise.facts", "Loop 5 (facts and references)")


def chosen(setup: Setup) -> list[Loop]:
    """Those before the last, which cannot be turned off."""
    wanted = setup.preset.loops if setup.settings.loops is None else setup.settings.loops
    known = sorted({loop.number for loop in (*LOOPS, LAST)})
    if odd := sorted(set(wanted) - set(known)):
        raise InputError(f"`loops`: there is no loop {odd[0]}, only {listing(map(str, known))}.")
    return [loop for loop in LOOPS if loop.number in wanted]


def may_add_sources(setup: Setup) -> bool:
    """Then a claim may become CONTESTED after the build has settled which files are due."""
    return setup.settings.engine != "extractive" and any(loop.researches for loop in chosen(setup))


def jobs(setup: Setup) -> Iterator[Planned]:
    evidence = [layout.UNIT_EVIDENCE.format(unit=unit) for unit in setup.units]
    if name := setup.settings.start_from or START * bool(setup.inputs.start_from):
        text, edits = setup.inputs.start_from, setup.inputs.edits
        start = StartBrief(
            units=setup.units, name=Path(name).name, text=text, edits=edits, review=setup.is_review
        )
        yield Planned(
            "supervise.start", "", start, evidence + [review_layout.REVIEWS] * start.review
        )
    report = _report(START) if name else write_plan.draft(setup)
    passes = write_plan.draft_passes(setup)
    for loop in chosen(setup):
        yield _job(loop, report, [*passes, *evidence], setup)
        report = _report(loop.folder)
    for polish in write_plan.polish(setup, report):
        yield polish
        report = layout.POLISHED
    yield _job(LAST, report, [*passes, *evidence], setup)


def links(setup: Setup) -> dict[str, str]:
    """The name of the job that fills each loop's folder."""
    return {j.brief.loop: j.name for j in jobs(setup) if isinstance(j.brief, LinkBrief)}


def outputs(folder: str) -> list[str]:
    patterns = [layout.LOOP_REPORT, layout.LOOP_REPORT_MD, layout.LOOP_STATUS]
    patterns += [layout.LOOP_EDITS, layout.NEEDS_REVIEW] * (folder == LAST.folder)
    return [pattern.format(loop=folder) for pattern in patterns]


def final_report(setup: Setup) -> str:
    return _report(LAST.folder)


def products(setup: Setup) -> list[str]:
    return [name for loop in (*chosen(setup), LAST) for name in outputs(loop.folder)]


def _report(folder: str) -> str:
    return layout.LOOP_REPORT.format(loop=folder)


def _job(loop: Loop, report: str, inputs: list[str], setup: Setup) -> Planned:
    link = LinkBrief(units=setup.units, loop=loop.folder, title=loop.title, report=report)
    if setup.settings.engine == "extractive" and loop is not LAST:
        return Planned("supervise.skip", loop.folder, link, [report, *inputs])
    budgets = _budgets(setup)
    gates = gates_among(write_plan.drafting(setup)) if loop.researches else []
    brief = LoopBrief(
        **dict(link),
        audience=audience_of("synthesis", setup),
        review=setup.is_review,
        max_iterations=setup.settings.max_iterations or setup.preset.max_iterations,
        tokens=budgets.get(loop.folder),
        all_tokens=budgets.get("total", setup.preset.supervision_budget),
        covers_last="total" in budgets,
        last=loop is LAST,
        research=research_brief(setup) if loop.researches else None,
        gates=gates,
    )
    researched = [*research_inputs(setup), *map(layout.gate, gates)] * loop.researches
    return Planned(loop.step, "", brief, list(dict.fromkeys([report, *inputs, *researched])))


def _budgets(setup: Setup) -> dict[str, int]:
    """Those that the user set: by folder, and the `total`."""
    typed = setup.settings.supervision_budget
    given = typed if isinstance(typed, dict) else {} if typed is None else {"total": typed}
    known = ["total", *(loop.folder for loop in (*LOOPS, LAST))]
    budgets = {}
    for key, tokens in given.items():
        name = f"loop{key}" if key.isdigit() else key
        if name not in known:
            raise InputError(f"`supervision_budget`: `{key}` is not {listing(known, 'or')}.")
        if tokens < 0:
            raise InputError(f"`supervision_budget`: {tokens} is not a number of tokens.")
        budgets[name] = tokens
    return budgets
