"""Evidence that is added after writing has begun."""

from litmake.records.base import Model
from litmake.records.evidence import UnitEvidence
from litmake.records.findings import UnitFindings
from litmake.records.searches import Search
from litmake.records.sources import Source


class Supplement(Model):
    origin: str
    """The folder of the section or loop that added it."""
    searches: list[Search] = []
    sources: list[Source] = []
    """Every new work that was looked at, the excluded ones too."""
    findings: list[UnitFindings] = []
    """Only the new ones."""
    evidence: list[UnitEvidence] = []
    """The whole evidence of each unit that gained some. It replaces any earlier version."""
