"""Step: the gate that keeps no evidence from becoming a report."""

from litmake.gates.runner import Outcome, at_least, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.evidence import UnitEvidence
from litmake.records.searches import Searches, places_searched
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.normalise import shorten
from litmake.text.wording import count

_CURE = (
    f"Add papers to the library, widen the key terms, or drop the unit. {layout.SOURCES_MD} says "
    "why each paper was left out, and `sources` in the SPEC can force one in or supply its "
    "author and year. A deeper preset reads more of each paper."
)


def run(brief: GateBrief, job: Job) -> None:
    units = job.load_each(layout.UNIT_EVIDENCE, UnitEvidence, brief.units)
    logs = job.load_each(layout.SEARCHES, Searches, brief.units)
    fewest = min(len(unit.sources) for unit in units)

    def sources_per_unit(threshold: int) -> Outcome:
        short = [
            f"{unit.unit.name}: {count(len(unit.sources), 'source')} with a finding, of "
            f"{len({hit for search in log.searches for hit in search.hits})} found by searching "
            f"{places_searched(log.searches)} for "
            f"{shorten(log.searches[0].query, 300)}"
            for unit, log in zip(units, logs, strict=True)
            if len(unit.sources) < threshold
        ]
        return Outcome(not short, "\n".join(short), _CURE, fewest, threshold)

    def claims_made(threshold: int) -> Outcome:
        if fewest < (brief.rules["sources_per_unit"].threshold or 0):
            return Outcome(None, "not run, since there are too few sources")
        cure = "Give the findings in topics/*/findings.md their directions with `litmake decide`."
        claims = sum(len(unit.claims) for unit in units)
        return at_least(claims, "claims that could be counted", cure)(threshold)

    checks = {"sources_per_unit": sources_per_unit, "claims_made": claims_made}
    run_gate(job, "minimum", "minimum evidence", brief.rules, checks)
