"""The one object that the Snakefile talks to."""

import atexit
import fcntl
import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any, get_args

from litmake.publish.archive.checksums import is_unpacked
from litmake.records.decisions import Correction
from litmake.records.errors import InputError, LitmakeError
from litmake.records.inputs import Session
from litmake.records.state import State
from litmake.scope.decisions import finding_units
from litmake.scope.settings import combine, defaults, existing_folder
from litmake.scope.setup import Setup, read_setup
from litmake.store import layout
from litmake.store.artifacts import dump
from litmake.store.files import write_file, write_if_changed
from litmake.workflow import archive_plan, housekeeping, online_plan
from litmake.workflow.complaints import Complaints
from litmake.workflow.estimate import estimate
from litmake.workflow.handout import HANDOUT, Handout, withdraw_handouts
from litmake.workflow.handover import ADDRESS
from litmake.workflow.launcher import job_command, launching
from litmake.workflow.node import Node
from litmake.workflow.placement import goes_to_node, needs_network_to_the_end
from litmake.workflow.planned import job_name
from litmake.workflow.progress import Progress, following
from litmake.workflow.skipped import explain, insist, skipped_jobs
from litmake.workflow.state import Standing, mark_unparsed, write_state
from litmake.workflow.summary import summary
from litmake.workflow.wiring import InputFunction, Wiring

__all__ = ["Build", "InputFunction", "open_build"]


def open_build(workflow: Any, checkpoints: Any, config: Mapping[str, Any]) -> "Build | Node":
    """Check the user's input and take the run's lock, or exit with a message."""
    is_live = workflow.is_main_process and not workflow.output_settings.dryrun
    overrides = _as_typed(config, workflow.config_settings.config_args or [])
    os.environ.pop(ADDRESS, None)  # a cluster's job inherits it, but must run where it was sent
    lock = None
    try:
        if not workflow.is_main_process and HANDOUT in os.environ:
            return Node(Handout(Path(os.environ[HANDOUT])))
        if workflow.is_main_process and workflow.overwrite_workdir:
            raise InputError("A build takes no --directory. Give `research_dir=DIR` with --config.")
        folder = existing_folder(combine(defaults(), ("--config", overrides)), Path.cwd())
        lock = _lock(folder) if is_live else None
        return Build(read_setup(folder, overrides), workflow, checkpoints, lock)
    except OSError as error:
        sys.exit(f"litmake: {error.filename}: {error.strerror}.")
    except LitmakeError as error:
        if lock and not is_unpacked(folder):
            with suppress(OSError):  # the user's mistake is the thing to report
                _save_edited(folder)
                housekeeping.retire_deliverable(folder)
                mark_unparsed(folder, str(error))
        sys.exit(f"litmake: {error}")


class Build(Wiring):
    def __init__(self, setup: Setup, workflow: Any, checkpoints: Any, lock: IO[str] | None) -> None:
        self._workflow, self._complaints = workflow, Complaints(workflow)
        self._running, self._launched = ExitStack(), False
        if lock and not (setup.folder / layout.STATE).exists():
            # There is sure to be work, so it can load while Snakemake plans.
            self._launch(setup.folder, ["litmake.readers.formats", "bm25s"])
        if lock:
            housekeeping.redate_future_files(setup.folder)
        super().__init__(setup, checkpoints)
        self._lock = lock
        self._started = self._refused = self._failed = self._interrupted = False
        self._steps: dict[InputFunction, str] = {}
        self._rules: dict[str, str] = {}
        self._remote: set[str] = set()
        self.command = job_command()
        if lock:
            withdraw_handouts(setup.folder)
            atexit.register(self._finish)
            signal.signal(signal.SIGINT, self._interrupt)

    def order(self, step: str) -> InputFunction:
        order_file = super().order(step)

        def resolve(wildcards: Any) -> str | list[str]:
            name = order_file(wildcards)
            if step in self._remote and self._lock and self._workflow.non_local_exec:
                self._handout.assign(job_name(step, "".join(wildcards)), str(name))
            return name

        self._steps[resolve] = step
        return resolve

    def fetched(self, wildcards: Any) -> str | list[str]:
        """Once these exist, the rest of the build needs neither the network nor the library."""
        if needs_network_to_the_end(self.setup, self.orders):
            return self.finished(wildcards)
        return [layout.LIBRARY, layout.NOTICES, *self.if_online(layout.FETCHED)]

    def place_rules(self) -> None:
        """Make every rule local whose step is not for a cluster's nodes."""
        for rule in self._workflow.rules:
            step = next((self._steps[f] for f in rule.input if f in self._steps), "")
            if step:
                self._rules.setdefault(step, rule.name)
            if step and goes_to_node(step, self.setup, self.orders):
                self._remote.add(step)
            else:
                self._workflow.localrules(rule.name)

    @cached_property
    def _handout(self) -> Handout:
        return Handout.publish(self.setup)

    def start(self) -> None:
        setup, folder = self.setup, self.setup.folder
        self._started = self._refused = True
        try:
            archive_plan.before_build(setup)
            _save_edited(folder)
            housekeeping.sweep(folder, self.orders, setup.units)
            self._reopen_checkpoints()
            standing = Standing(setup, self.orders)
            if "publish.deliverable" in standing.stale:
                housekeeping.retire_deliverable(folder)
            # No handler runs after a kill, so the state must not still say `complete`.
            write_state(folder, standing.state())
            session = Session(runtime=setup.settings.runtime, files=setup.digests.paths)
            write_file(folder / layout.SESSION, session.model_dump_json())
            write_if_changed(folder / layout.INPUTS, dump(setup.inputs, Path(layout.INPUTS)))
            setup.digests.save()
            if line := estimate(setup):
                _say(line)
        except OSError as error:
            sys.exit(f"litmake: {error.filename}: {error.strerror}. Mend that and build again.")
        except LitmakeError as error:
            sys.exit(f"litmake: {error}")
        self._refused = False
        self._launch(folder, [])
        for warning in online_plan.warnings(setup):
            _say(warning)
        remote = self._remote if self._workflow.non_local_exec else set()
        progress = Progress(self._rules, remote, time.monotonic())
        self._running.enter_context(following(folder / layout.RUNLOG, progress, _say))

    def _reopen_checkpoints(self) -> None:
        """Snakemake never looks behind a checkpoint that it first meant to run and then did not."""
        for job in self._workflow.dag.needrun_jobs():
            for marker in {self.cleared, self.outlined}.intersection(job.output):
                (self.setup.folder / marker).unlink(missing_ok=True)

    def _launch(self, folder: Path, preload: list[str]) -> None:
        if not self._launched:
            self._launched = True
            with suppress(OSError):  # jobs then start on their own, which is only slower
                self._running.enter_context(launching(folder, preload))

    def fail(self) -> None:
        self._failed = True

    def _interrupt(self, *_arguments: object) -> None:
        self._interrupted = True
        raise KeyboardInterrupt

    def _finish(self) -> None:
        """Runs after Snakemake's last line, also when there was nothing to do."""
        folder = self.setup.folder
        self._running.close()
        withdraw_handouts(folder)
        if is_unpacked(folder):  # no build has started in it, so its checksums must still hold
            self._complaints.show()
            return
        if self._failed:
            with suppress(OSError):
                housekeeping.retire_deliverable(folder)
        standing = Standing(self.setup, self.orders)
        if not (self._interrupted or (self._failed and standing.blocked)):
            self._complaints.show()
        # There are no execution settings under `--dag`, `--lint` and the like.
        executed = self._workflow.execution_settings
        stopped = self._refused or self._failed or self._interrupted or self._complaints.has_error
        succeeded = executed and not stopped
        if succeeded:
            self._refuse_if_stale(standing)
        elif executed and "publish.deliverable" in standing.stale:
            with suppress(OSError):
                housekeeping.retire_deliverable(folder)
        state = self._record(standing)
        if self._interrupted:
            _say("Stopped. The same command goes on from here.")
        elif self._failed:
            print(standing.blocked or "litmake: a step failed; see above.", file=sys.stderr)
        elif state and state.phase == "complete" and succeeded:
            housekeeping.drop_retired(folder)
            _mention_idle_decisions(self.setup)
            for line in summary(folder, state, self.orders.gates):
                _say(line)
        elif state and succeeded:
            _say(f"What you asked for is in {folder}. `litmake status` says what is left to build.")

    def _refuse_if_stale(self, standing: Standing) -> None:
        skipped = skipped_jobs(standing.stale, self.setup.folder, self._workflow.dag_settings)
        if not skipped:
            return
        try:
            insist(self.setup, self.orders, skipped)
            standing = Standing(self.setup, self.orders)
            standing.blocked = explain(skipped)
            self._record(standing)
        finally:
            print(explain(skipped), file=sys.stderr, flush=True)
            # No handler of Snakemake's runs when it has nothing to do, and `sys.exit` is too late.
            os._exit(1)

    def _record(self, standing: Standing) -> State | None:
        folder = self.setup.folder
        try:
            state = standing.state()
            if self._started:
                housekeeping.remove_outputs(folder, standing.obsolete)
            if self._started or (folder / layout.STATE).exists():
                write_state(folder, state)
        except (LitmakeError, OSError) as error:
            _say(f"{layout.STATE} could not be brought up to date: {error}")
            return None
        return state


def _as_typed(config: Mapping[str, Any], arguments: list[str]) -> dict[str, Any]:
    """Snakemake reads the slug `007` as the number 7."""
    typed = dict(argument.partition("=")[::2] for argument in arguments)
    return {**config, **{key: typed[key] for key in ("slug", "research_dir") if key in typed}}


def _lock(folder: Path) -> IO[str]:
    (folder / layout.PRIVATE).mkdir(parents=True, exist_ok=True)
    file = (folder / layout.LOCK).open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"{folder} is already being built. Wait for that build to end.") from None
    except OSError as error:
        raise InputError(
            f"{folder} is on a file system without locks ({error.strerror}). Give `research_dir` "
            "a folder on another, or have this one mounted with `flock`."
        ) from None
    return file


def _save_edited(folder: Path) -> None:
    for notice in housekeeping.save_edited(folder):
        _say(notice)


def _mention_idle_decisions(setup: Setup) -> None:
    units = finding_units(setup.folder) if setup.inputs.decisions else {}
    for entry in (d for d in setup.inputs.decisions if d.decision in get_args(Correction)):
        if entry.what not in units or entry.unit not in ("", units[entry.what]):
            _say(f"{layout.DECISIONS}: {entry.what} matches no finding, so it has no effect.")


def _say(message: str) -> None:
    sys.stderr.write(f"litmake: {message}\n")
