"""Step: Gate B. Nothing is written until the evidence against has been sought and read."""

from litmake.gates.runner import Outcome, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.findings import UnitFindings
from litmake.records.searches import Searches, places_searched, queries_answered
from litmake.records.sources import Sources
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import count


def run(brief: GateBrief, job: Job) -> None:
    logs = job.load_each(layout.SEARCHES, Searches, brief.units)
    queries = {
        unit: [search for search in log.searches if search.pass_name == "counterevidence"]
        for unit, log in zip(brief.units, logs, strict=True)
    }
    included = job.load(layout.SOURCES, Sources).included()
    readable = {source.id for source in included if source.custom.access != "PAYWALLED"}
    hits = {
        (u, hit) for u, own in queries.items() for q in own for hit in q.hits if hit in readable
    }
    read = {
        (found.unit, reading.source_id)
        for found in job.load_each(layout.FINDINGS, UnitFindings, brief.units)
        for reading in found.readings
    }

    def queries_per_unit(threshold: int) -> Outcome:
        ran = {unit: queries_answered(own) for unit, own in queries.items()}
        short = [f"{u}: {number} queries ran" for u, number in ran.items() if number < threshold]
        cure = f"Build again with --forcerun search; {layout.RUNLOG} says what went wrong."
        return Outcome(not short, "\n".join(short), cure, min(ran.values()), threshold)

    places = places_searched([search for own in queries.values() for search in own])
    papers = len({source for _, source in hits})
    hits_read = none_of(
        [f"{source} was not read for {unit}" for unit, source in sorted(hits - read)],
        "Build again with --forcerun findings.",
        f"sought in {places}; {count(papers, 'paper')} found and read"
        if hits
        else f"sought in {places}; nothing was found",
    )
    checks = {"queries_per_unit": queries_per_unit, "hits_read": lambda _: hits_read}
    run_gate(job, "safety", "B safety", brief.rules, checks)
