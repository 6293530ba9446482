"""What the jobs behind the deliverable are told."""

from litmake.records.appraisal import Better
from litmake.records.base import Model
from litmake.records.briefs import UnitsBrief
from litmake.records.question import Audience
from litmake.records.spec import Deliverable


class StructuredBrief(Model):
    unit: str
    better: dict[str, Better]


class ContradictionsBrief(UnitsBrief):
    report: str = ""
    """The file with the final text, whose supplements may have changed the claims."""


class AppraisalBrief(Model):
    units: list[str]
    report: str
    kinds: list[Deliverable]
    audience: Audience
    better: dict[str, Better]
    priorities: list[str]
