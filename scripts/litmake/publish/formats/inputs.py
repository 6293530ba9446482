"""Loading the finished deliverable's JSON in a job."""

from litmake.publish.formats.ingredients import MATERIAL
from litmake.publish.material import Material
from litmake.store.job import Job


def material_for(job: Job) -> Material:
    for name in MATERIAL:
        job.text(name)  # for the job's receipt
    return Material.of(job.folder)
