"""One job of a run."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from litmake.records.base import Model
from litmake.records.engine import Role


class Planned(NamedTuple):
    step: str
    wildcard: str
    brief: Model
    inputs: Sequence[str] = ()
    """Files that it reads, where the settings decide which. Its rule gets them from `reads`."""
    models: Mapping[Role, str] = MappingProxyType({})
    """Models that the user chose for this job alone."""

    @property
    def name(self) -> str:
        return job_name(self.step, self.wildcard)


def job_name(step: str, wildcard: str) -> str:
    return f"{step}.{wildcard}" if wildcard else step
