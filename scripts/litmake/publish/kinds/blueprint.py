"""The BLUEPRINT. Each unit is a step, in the SPEC's order."""

from typing import NamedTuple

from litmake.publish.citations import citation
from litmake.publish.citer import Citer
from litmake.publish.kinds.quoting import quoted, uncited
from litmake.publish.kinds.results import Result, results, said
from litmake.publish.kinds.wishes import taken_as_better
from litmake.publish.material import Material
from litmake.records.evidence import UnitEvidence
from litmake.records.searches import Search
from litmake.records.sources import Source
from litmake.text import markdown as md
from litmake.text.wording import count, listing

HEADINGS = ("Architecture", "Steps", "Best Practices", "Relevant Standards", "Grey Literature")
_SHOWN = 5
"""Of a step's results and of its pitfalls. The Findings have them all."""


class Step(NamedTuple):
    name: str
    gains: list[Result]
    """Clear differences that are not known to be bad."""
    doubts: list[Result]
    """Harms, disputes and null results."""
    statements: list[str]
    rules: list[str]
    """Those of standards; for one that gave none, whatever it says on the step."""
    advice: list[str]
    """Other sources' rules."""
    warnings: list[str]


def parts(material: Material, citer: Citer) -> list[str]:
    standards, steps = _standards(material), steps_of(material)
    written = (said(s, citer) for s in material.edition.appraisal.note("architecture"))
    blocks = [
        "## Architecture",
        " ".join(written),
        "The parts are your SPEC's units, in its order.",
        md.table(
            ["Step", "Part", "Best-supported result", "Standards"],
            (_overview(number, step, citer) for number, step in enumerate(steps, 1)),
        ),
        "## Steps",
    ]
    for number, step in enumerate(steps, 1):
        blocks += [f"### Step {number}: {md.escape_inline(step.name)}", *_details(step, citer)]
    return [
        *blocks,
        *("## Best Practices", *_practices(steps, citer), taken_as_better(results(material))),
        *("## Relevant Standards", *_listed(standards, material)),
        *("## Grey Literature", md.escape(_grey_account(standards, material))),
    ]


def steps_of(material: Material) -> list[Step]:
    standards, found = _standards(material), results(material)
    return [_step(unit, found, standards, material) for unit in material.corpus.units]


def grey_services(material: Material) -> list[str]:
    """Those that answered the grey-literature pass."""
    return list(dict.fromkeys(s.service for s in _grey_searches(material) if not s.failure))


def _grey_searches(material: Material) -> list[Search]:
    return [s for s in material.edition.searches if s.pass_name == "grey_literature"]


def _standards(material: Material) -> list[Source]:
    hits = {hit for search in _grey_searches(material) for hit in search.hits}
    return [
        source
        for source in material.sources.included()
        if source.type == "standard" or (source.id in hits and source.custom.type != "ACADEMIC")
    ]


def _step(
    unit: UnitEvidence, found: list[Result], standards: list[Source], material: Material
) -> Step:
    appraisal, official = material.edition.appraisal, {source.id for source in standards}
    own = [result for result in found if result.claim.unit == unit.unit.id]
    # A head-to-head claim is told once, from the side that it favours if it favours one.
    once = {r.claim.id: max((o for o in own if o.claim is r.claim), key=_is_good) for r in own}
    doubts = [
        r for r in once.values() if r.is_good is False or r.is_disputed or not r.claim.supporting
    ]
    stated = [f for f in unit.findings if not f.direction and f.id not in appraisal.warnings]
    others = [finding for finding in stated if finding.source_id not in official]
    of_standards = [finding for finding in stated if finding.source_id in official]
    ruling = {finding.source_id for finding in of_standards if finding.id in appraisal.advice}
    return Step(
        name=unit.unit.name,
        gains=[result for result in once.values() if result not in doubts],
        doubts=sorted(doubts, key=lambda result: not result.claim.supporting),
        statements=[f.id for f in others if f.kind == "statement" and f.id not in appraisal.advice],
        rules=[f.id for f in of_standards if f.id in appraisal.advice or f.source_id not in ruling],
        advice=[finding.id for finding in others if finding.id in appraisal.advice],
        warnings=[finding.id for finding in unit.findings if finding.id in appraisal.warnings],
    )


def _is_good(result: Result) -> bool:
    return bool(result.is_good)


def _told(result: Result, citer: Citer) -> str:
    return result.named().told(citer)


def _overview(number: int, step: Step, citer: Citer) -> list[str]:
    studied = sorted([*step.gains, *step.doubts], key=lambda result: -result.claim.studies.total)
    result = _told(studied[0], citer) if studied else "No comparison found"
    sources = citer.corpus.sources_of(step.rules)
    named = "; ".join(f"{md.escape(source.title)} {citation([source])}" for source in sources)
    return [str(number), md.escape(step.name), result, named or "None found"]


def _details(step: Step, citer: Citer) -> list[str]:
    groups = {
        "Evidence": [
            *(_told(result, citer) for result in step.gains[:_SHOWN]),
            *quoted(step.statements[:_SHOWN], citer),
        ],
        "Standard": quoted(step.rules, citer),
        "Pitfalls": [
            *quoted(step.warnings, citer),
            *(_told(result, citer) for result in step.doubts[:_SHOWN]),
        ],
    }
    blocks = []
    for name, lines in groups.items():
        is_elsewhere = name == "Evidence" and step.doubts
        empty = "The studies' results are all under Pitfalls." if is_elsewhere else "None found."
        blocks += [f"**{name}**", md.bullets(lines)] if lines else [f"**{name}.** {empty}"]
    return blocks


def _practices(steps: list[Step], citer: Citer) -> list[str]:
    backed = [
        _told(result, citer)
        for step in steps
        for result in step.gains
        if result.is_good and result.claim.studies.supporting > 1
    ]
    advised = quoted([own for step in steps for own in step.advice], citer)
    blocks = ["**What two or more studies back**", md.bullets(backed)] if backed else []
    blocks += ["**What other sources advise**", md.bullets(advised)] if advised else []
    return blocks or ["No practice is backed by two studies or advised by a source."]


def _listed(standards: list[Source], material: Material) -> list[str]:
    corpus = material.corpus
    rows = [
        [
            f"{md.escape(source.title)} {citation([source])}",
            md.escape(source.label),
            md.escape(listing(u.unit.name for u in corpus.units if source in u.sources)),
            source.custom.access,
        ]
        for source in standards
        if source.id in corpus.sources
    ]
    unread = [source for source in standards if source.id not in corpus.sources]
    blocks = [md.table(["Standard or guidance", "From", "Steps", "Access"], rows)] if rows else []
    if unread:
        blocks += ["These are relevant, but no rule could be read from them:"]
        blocks += [md.bullets(map(uncited, unread))]
    return (
        [*blocks, "Whether each is still in force was not checked."] if blocks else ["None found."]
    )


def _grey_account(standards: list[Source], material: Material) -> str:
    searches = _grey_searches(material)
    answered = grey_services(material)
    if not answered:
        why = "no service answered" if searches else "this run searched no online service"
        own = f" Your library gave {count(len(standards), 'standard')}." * bool(standards)
        return f"Grey literature was not included: {why}.{own}"
    hits = {hit for search in searches for hit in search.hits}
    kept = [source.id for source in material.sources.included() if source.id in hits]
    cited = sum(source in material.corpus.sources for source in kept)
    web = any(s.aim == "web pages" and not s.failure for s in searches)
    return (
        f"Grey literature was included. A search of {listing(answered)} gave "
        f"{count(len(kept), 'relevant work')}, of which {cited} gave a finding."
        + " No web search answered, so standards with no DOI are missing."
        * (not web)
    )
