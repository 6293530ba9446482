"""Step: hand the report on, for a loop that needs a model where there is none."""

from litmake.records.documents import Report
from litmake.records.loops import LoopStatus
from litmake.records.supervision import LinkBrief
from litmake.store.job import Job
from litmake.supervise.record import save_loop

_REASON = "it needs a model's judgment, and the extractive engine has only rules"


def run(brief: LinkBrief, job: Job) -> None:
    status = LoopStatus(loop=brief.loop, title=brief.title, ended="skipped", reason=_REASON)
    save_loop(job.load(brief.report, Report), status, job)
