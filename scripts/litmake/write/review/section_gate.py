"""Step: gate 5, on one section."""

from litmake.gates.runner import run_gate
from litmake.records.review_briefs import PartGateBrief
from litmake.store import review_layout
from litmake.store.job import Job
from litmake.write.review.parts import assigned, text_probes, written
from litmake.write.review.section_checks import section_probes, stage_5_probes


def run(brief: PartGateBrief, job: Job) -> None:
    own = brief.section
    section, (_, corpus) = written(own, job), assigned(own, job)
    probes = text_probes(section, corpus) | section_probes(section, corpus, brief.as_of, job)
    probes |= stage_5_probes(section, corpus, job)
    name = review_layout.WRITTEN_GATE.format(section=own)
    run_gate(job, name, f"5 section ({own})", brief.rules, probes, subject=own)
