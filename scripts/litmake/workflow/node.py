"""What the Snakefile talks to inside a job on a cluster."""

from typing import Any

from litmake.records.errors import InputError
from litmake.store import layout
from litmake.store.files import is_locked
from litmake.workflow.handout import Handout
from litmake.workflow.launcher import job_command
from litmake.workflow.orders import Orders
from litmake.workflow.placement import uses_network
from litmake.workflow.planned import Planned, job_name
from litmake.workflow.wiring import InputFunction, Wiring


class Node(Wiring):
    def __init__(self, handout: Handout) -> None:
        setup = handout.setup()
        super().__init__(setup, _Passed(), _Unwritten(setup))
        self._handout = handout
        self.command = job_command()

    def order(self, step: str) -> InputFunction:
        """Snakemake also asks about the jobs before this one, which may have been local."""

        def resolve(wildcards: Any) -> str | list[str]:
            name = self._handout.order_file(job_name(step, "".join(wildcards)))
            if name and uses_network(step, self.setup, self.orders):
                self._require_shared_locks()
            return name or []

        return resolve

    def fetched(self, _wildcards: Any) -> list[str]:
        return []

    def scoped(self, step: str) -> InputFunction:
        return lambda _wildcards: []

    def place_rules(self) -> None:
        """The build has placed them."""

    def _require_shared_locks(self) -> None:
        """The spending cap and the pacing of requests rest on them."""
        if not is_locked(self.setup.folder / layout.LOCK):
            raise InputError(
                "This node does not see the build's lock: the build has died, or the file system "
                "keeps locks to one host. In that case set `network_on_login_node: true`."
            )


class _Unwritten(Orders):
    """They give the rules their shape. The order that is carried out is the build's."""

    def write(self) -> None:
        pass

    def _generation(self, job: Planned) -> int:
        return 0


class _Passed:
    """Any checkpoint: the build submits no job before those that it waits for are done."""

    def __getattr__(self, name: str) -> "_Passed":
        return self

    def __call__(self) -> None:
        pass
