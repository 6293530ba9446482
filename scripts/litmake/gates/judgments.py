"""Checks that code cannot make, put to the engine."""

from litmake.engines.choose import engine_for
from litmake.engines.interface import Declined, ask_one
from litmake.engines.tasks.judge import Judge
from litmake.gates.runner import Outcome, Probe
from litmake.store.job import Job
from litmake.text.normalise import shorten, tidy


def judge(job: Job, stage: str, question: str, material: str, cure: str) -> Probe:
    """A yes to `question` passes."""

    def probe(_threshold: int) -> Outcome:
        reply = ask_one(engine_for(job, stage), Judge(question=question, material=material))
        passed = None if isinstance(reply, Declined) else reply.answer
        return Outcome(passed, shorten(tidy(reply.reason), 500), cure)

    return probe
