"""Step: Gate C. Nothing retracted is read."""

from litmake.gates.runner import Outcome, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.sources import Source, Sources
from litmake.records.works import Notices
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import count, listing


def run(brief: GateBrief, job: Job) -> None:
    sources = job.load(layout.SOURCES, Sources)
    notices = job.load(layout.NOTICES, Notices)
    retracted = [source for source in sources.root if source.custom.retraction == "retracted"]
    # With an unchecked source, the first check only warns and does not say where it looked.
    warns = any(source.custom.retraction == "unchecked" for source in sources.included())
    asked = f"; {listing(notices.services)} asked" if notices.services and warns else ""
    checks = {
        "sources_checked": lambda _: _checked(sources.included(), notices),
        "retracted_excluded": lambda _: none_of(
            [f"{s.id} is retracted" for s in retracted if s.custom.status == "included"],
            f"Delete {layout.SOURCES} and build again.",
            f"{count(len(retracted), 'retracted work')} found and excluded{asked}",
        ),
    }
    run_gate(job, "retraction", "C retraction", brief.rules, checks)


def _checked(included: list[Source], notices: Notices) -> Outcome:
    places = notices.services + ["the Retraction Watch file"] * notices.checked
    if not places:
        return Outcome(None, "with no Retraction Watch file, only the papers' own marks were seen")
    return none_of(
        [_why_unchecked(s) for s in included if s.custom.retraction == "unchecked"],
        "Give its DOI under `sources` in the SPEC.",
        f"{count(len(included), 'source')} looked up in {listing(places)}",
    )


def _why_unchecked(source: Source) -> str:
    lacks = "a DOI that no service knows" if source.doi else "no DOI to look up"
    return f"{source.id} has {lacks}"
