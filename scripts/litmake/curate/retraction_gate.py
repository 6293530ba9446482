"""Step: Gate C. Nothing retracted is read."""

from litmake.gates.runner import Outcome, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.sources import Source, Sources
from litmake.records.works import Notices
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import count


def run(brief: GateBrief, job: Job) -> None:
    sources = job.load(layout.SOURCES, Sources)
    had_list = job.load(layout.NOTICES, Notices).checked
    retracted = [source for source in sources.root if source.custom.retraction == "retracted"]
    checks = {
        "sources_checked": lambda _: _checked(sources.included(), had_list),
        "retracted_excluded": lambda _: none_of(
            [f"{s.id} is retracted" for s in retracted if s.custom.status == "included"],
            f"Delete {layout.SOURCES} and build again.",
            f"{count(len(retracted), 'retracted work')} found and excluded",
        ),
    }
    run_gate(job, "retraction", "C retraction", brief.rules, checks)


def _checked(included: list[Source], had_list: bool) -> Outcome:
    if not had_list:
        return Outcome(None, "with no Retraction Watch file, only the papers' own marks were seen")
    return none_of(
        [f"{s.id} has no DOI to look up" for s in included if s.custom.retraction == "unchecked"],
        "Give its DOI under `sources` in the SPEC.",
        f"{count(len(included), 'source')} looked up in the Retraction Watch file",
    )
