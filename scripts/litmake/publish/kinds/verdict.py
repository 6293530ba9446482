"""The VERDICT."""

from collections.abc import Iterator

from litmake.publish.citer import Citer
from litmake.publish.kinds import figures
from litmake.publish.kinds.matrix import matrix
from litmake.publish.kinds.quoting import quoted
from litmake.publish.kinds.results import Result, results
from litmake.publish.kinds.weighing import Verdict, is_of_one_member, weigh
from litmake.publish.kinds.wishes import taken_as_better
from litmake.publish.material import Material
from litmake.records.appraisal import Stated
from litmake.records.edition import Edition
from litmake.text import markdown as md
from litmake.text.terms import Terms
from litmake.text.wording import capitalise, count, listing, studies

HEADINGS = (
    *("Recommendation", "Comparison Matrix", "Quantitative Comparison"),
    *("Key Evidence", "Caveats"),
)
_RULE = (
    "Code reached this by one rule: an option is recommended if head-to-head studies put it ahead "
    "of each other option on something that counts, and none that counts is against it or "
    "disputed. The sizes of the effects were not weighed."
)
_WHY_IT_COUNTS: dict[Stated, str] = {
    "priorities": "as your SPEC lists",
    "constraints": "as named in your constraints",
    "use_case": "as named in your use case",
}


def headline(material: Material) -> str:
    edition = material.edition
    verdict = weigh(edition, results(material))
    if verdict.choice:
        counts = listing(priority.name for priority in edition.appraisal.priorities)
        basis = md.escape(f"This goes by {counts}.") if counts else ""
        choice = md.escape_inline(verdict.choice)
        return f"**Recommended: {choice}, with {verdict.confidence} confidence.** {basis}".strip()
    options = md.escape_inline(listing(option.name for option in edition.options))
    return f"**The evidence does not decide between {options}.** {md.escape(_why_not(verdict))}"


def parts(material: Material, citer: Citer) -> list[str]:
    edition, found = material.edition, results(material)
    verdict = weigh(edition, found)
    return [
        "## Recommendation",
        headline(material),
        *_grounds(verdict.deciding, edition, citer),
        *(["Not counted, since it is no priority:"] if verdict.set_aside else []),
        *_grounds(verdict.set_aside, edition, citer),
        f"{_what_counts(edition)} {taken_as_better(verdict.direct)}".strip(),
        "## Comparison Matrix",
        *matrix(
            material, found, citer, ("Factor", "Evidence"), lambda own: _evidence(own, material)
        ),
        "## Quantitative Comparison",
        *figures.tables(material, found, citer, winner=True),
        "## Key Evidence",
        *_key_evidence(found, citer),
        "## Caveats",
        md.bullets(map(md.escape, _caveats(verdict, material))),
    ]


def _why_not(verdict: Verdict) -> str:
    deciding = verdict.deciding
    if not deciding:
        what = f" on {listing(verdict.gaps, 'or')}" * bool(verdict.set_aside)
        return f"No study that could be counted compares them head to head{what}."
    signed = [result for result in deciding if result.direction != "no_difference"]
    if not signed:
        return "Head to head, the studies found no significant difference in what counts."
    ahead = [
        f"{option} on {_outcomes([r for r in signed if r.is_good and r.option == option])}"
        for option in dict.fromkeys(result.option for result in signed if result.is_good)
    ]
    reasons = [f"Head to head, the results favour {', but '.join(ahead)}."] if ahead else []
    if disputed := _outcomes([result for result in signed if result.is_disputed]):
        reasons.append(f"The studies disagree on {disputed}.")
    if unknown := _outcomes([result for result in signed if not result.preference]):
        reasons.append(f"They differ in {unknown}, and nothing says which way is better.")
    if len(reasons) == len(ahead) == 1:
        reasons.append("But no option was ahead of all the others.")
    return " ".join(reasons)


def _grounds(direct: list[Result], edition: Edition, citer: Citer) -> list[str]:
    """Each claim once, from the side that it favours or else from its subject's."""
    lines = []
    for option in edition.options:
        if own := [r.named().told(citer) for r in direct if r.option == option.name and r.is_good]:
            lines.append(f"**For {md.escape_inline(option.name)}.** {' '.join(own)}")
    neither = {r.claim.id: r for r in reversed(direct) if r.is_good is None}
    if own := [result.named().told(citer) for result in reversed(neither.values())]:
        lines.append(f"**For neither.** {' '.join(own)}")
    return [md.bullets(lines)] if lines else []


def _what_counts(edition: Edition) -> str:
    if not (priorities := edition.appraisal.priorities):
        return (
            "Every unit counts. To let some of them decide, list those as `priorities` in the SPEC."
        )
    names = listing(priority.name for priority in priorities)
    change = " List `priorities` in the SPEC to change that." * (
        priorities[0].stated_in != "priorities"
    )
    return md.escape(f"What counts: {names}, {_WHY_IT_COUNTS[priorities[0].stated_in]}.") + change


def _evidence(own: list[Result], material: Material) -> str:
    sources = material.corpus.sources_of(f for result in own for f in result.claim.counted)
    number = studies(len({source.study for source in sources}))
    if not own[0].rival:
        return number
    ahead = dict.fromkeys(result.option for result in own if result.is_good)
    if len({result.claim.id for result in own}) > 1 and len(ahead) != 1:
        return number
    return f"{number}; favours {listing(ahead) or 'neither'}"


def _key_evidence(found: list[Result], citer: Citer) -> list[str]:
    """Every head-to-head study. Failing those, each option's best-studied result in each unit."""
    shown = [result for result in found if result.rival]
    opening = "These studies compare the options head to head."
    if not shown:
        others = [result for result in found if not result.is_within_option]
        shown = list(reversed({(r.claim.unit, r.option): r for r in reversed(others)}.values()))
        opening = "No study compares the options head to head. This evidence is indirect."
    firsts = {
        (result.claim.id, citer.corpus.findings[own].source_id): own
        for result in shown
        for own in reversed(result.claim.counted)
    }
    if not firsts:
        return ["No result could be counted for any option."]
    return [opening, md.bullets(quoted(list(firsts.values()), citer))]


def _caveats(verdict: Verdict, material: Material) -> Iterator[str]:
    edition = material.edition
    own = [r for r in verdict.deciding if r.option == verdict.choice or not verdict.choice]
    sources = material.corpus.sources_of(f for result in own for f in result.claim.counted)
    if sources:
        number = studies(len({source.study for source in sources}))
        yield f"The head-to-head evidence that counts comes from {number}."
    pairs = {
        frozenset((r.tested, r.against)): r for r in reversed(own) if is_of_one_member(r, edition)
    }
    if pairs:
        tested = listing(f"{r.tested} against {r.against}" for r in pairs.values())
        yield f"Part or all of it tested only {tested}; other members of the options may differ."
    if verdict.gaps:
        yield f"No head-to-head result could be counted for {listing(verdict.gaps, 'or')}."
    against = [r for r in verdict.set_aside if r.option == verdict.choice and r.is_good is False]
    if against:
        yield f"{capitalise(verdict.choice)} did worse on {_outcomes(against)} (not counted)."
    if makers := [source.label for source in sources if source.custom.maker_of]:
        yield f"From an option's maker: {listing(makers)}."
    if unread := _unread_duels(verdict, material):
        yield (
            "These name two of the options in their titles, but gave no head-to-head result that "
            f"could be counted, so read them before you decide: {listing(unread)}."
        )
    if uncounted := len(material.claims.uncounted):
        yield f"{count(uncounted, 'finding')} could not be counted; see “Read these yourself”."
    for constraint in edition.appraisal.constraints:
        yield f"Code cannot test the options against your constraint: {constraint.rstrip('.')}."
    yield _RULE


def _unread_duels(verdict: Verdict, material: Material) -> list[str]:
    counted = material.corpus.sources_of(
        f for result in verdict.direct for f in result.claim.counted
    )
    options = [Terms(option.terms) for option in material.edition.options]
    return [
        source.label
        for source in material.sources.included()
        if source not in counted and sum(terms.occur_in(source.title) for terms in options) > 1
    ]


def _outcomes(found: list[Result]) -> str:
    return listing(dict.fromkeys(result.claim.outcome for result in found))
