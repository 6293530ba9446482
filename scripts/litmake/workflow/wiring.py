"""The names of files, as the rules ask for them."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from snakemake.io import ancient  # type: ignore[import-untyped]

from litmake.records.errors import InputError
from litmake.scope.setup import Setup
from litmake.store import layout
from litmake.workflow import online_plan, plan
from litmake.workflow.orders import Orders
from litmake.workflow.planned import job_name
from litmake.workflow.staleness import is_contested, stale_jobs

InputFunction = Callable[[Any], str | list[str]]


class Wiring:
    def __init__(self, setup: Setup, checkpoints: Any, orders: Orders | None = None) -> None:
        self.setup, self._checkpoints = setup, checkpoints
        self.orders = orders or Orders(setup)
        # Now, since Snakemake lists a folder once and would miss a file written after that.
        self.orders.write()
        self.folder = str(setup.folder)
        self.shards = list(plan.shards(setup))
        self.urls = [layout.URL_SHARD] * bool(online_plan.urls(setup))
        self.found = [layout.FOUND.format(unit=unit) for unit in online_plan.searched_units(setup)]
        self.viewed_passes = online_plan.viewed_passes(setup)
        self.scope_marker = f"{layout.PRIVATE}/scoped"
        self.cleared = self.orders.cleared_name()
        self.outlined = self.orders.outlined_name()
        self.unit_pattern = "|".join(map(re.escape, setup.units))
        self.searches_shown = [layout.COUNTEREVIDENCE] * ("counterevidence" in setup.preset.passes)

    @property
    def products(self) -> list[str]:
        return plan.products(self.setup)

    @property
    def gates(self) -> list[str]:
        return [layout.gate(name) for name in self.orders.gates]

    @property
    def passes(self) -> list[str]:
        return [layout.passed(name) for name in self.orders.gates]

    def each(self, pattern: str) -> list[str]:
        return [pattern.format(unit=unit) for unit in self.setup.units]

    def if_online(self, *files: str) -> list[str]:
        return list(files) if self.setup.settings.online else []

    def if_searching(self, *files: str) -> list[str]:
        return list(files) if self.found else []

    def order(self, step: str) -> InputFunction:
        """The file that tells the step's job its settings. See `Orders`."""
        return lambda wildcards: self._order_file(self._job(step, wildcards))

    def scoped(self, step: str) -> InputFunction:
        """Gate 1's marker: a stale job waits for it, and a current one does not run again for it.

        While the gate has to run, Snakemake overlooks the changes of every job behind an `ancient`
        input. So each rule between the gate and `dossiers` must have this input itself.
        """

        def resolve(wildcards: Any) -> str:
            marker = self.scope_marker
            return marker if self._job(step, wildcards) in self._stale else ancient(marker)

        return resolve

    @cached_property
    def _stale(self) -> dict[str, str]:
        return stale_jobs(self.setup, self.orders)

    def finished(self, wildcards: Any) -> str | list[str]:
        """The last file of a build, behind the last checkpoint that this run has."""
        last = "outlined" if self.orders.has_outline else "cleared"
        return self.after(last, layout.CRITIQUE)(wildcards)

    def after(self, checkpoint: str, *files: str | list[str]) -> InputFunction:
        """Inputs that Snakemake only looks at once the checkpoint is done."""
        patterns = [
            name for group in files for name in ([group] if isinstance(group, str) else group)
        ]

        def resolve(wildcards: Any) -> list[str]:
            getattr(self._checkpoints, checkpoint).get()
            return [pattern.format(**wildcards) for pattern in patterns]

        return resolve

    def reads(self, step: str) -> InputFunction:
        """The inputs that the plan gives the step's job, once the evidence is cleared."""

        def resolve(wildcards: Any) -> list[str]:
            self._checkpoints.cleared.get()
            job = self._job(step, wildcards)
            return list(self.orders.planned[job].inputs)

        return resolve

    def contradictions(self, _wildcards: Any) -> list[str]:
        self._checkpoints.cleared.get()
        return [layout.CONTRADICTIONS] * is_contested(self.setup)

    def _order_file(self, job: str) -> str:
        return self.orders.file_names[job]

    def _job(self, step: str, wildcards: Any) -> str:
        """In a REVIEW, this waits for the outline if the job follows from it."""
        job = job_name(step, "".join(wildcards))
        if self.orders.follows_outline(job):
            self._checkpoints.outlined.get()
            if self.orders.replan():
                self.orders.write()
        if job not in self.orders.planned:
            raise InputError(f"This run has no job {job}, so it cannot build what you asked for.")
        return job
