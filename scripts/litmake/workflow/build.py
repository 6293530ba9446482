"""The one object that the Snakefile talks to."""

import atexit
import fcntl
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, get_args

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
from litmake.workflow import housekeeping, online_plan
from litmake.workflow.complaints import Complaints
from litmake.workflow.estimate import estimate
from litmake.workflow.handover import ADDRESS
from litmake.workflow.launcher import job_command, launching
from litmake.workflow.state import Standing, mark_unparsed, write_state
from litmake.workflow.wiring import InputFunction, Wiring
from litmake.workflow.words import counts_line, spending_lines

__all__ = ["Build", "InputFunction", "open_build"]


def open_build(workflow: Any, checkpoints: Any, config: Mapping[str, Any]) -> "Build":
    """Check the user's input and take the run's lock, or exit with a message."""
    is_live = workflow.is_main_process and not workflow.output_settings.dryrun
    overrides = _as_typed(config, workflow.config_settings.config_args or [])
    os.environ.pop(ADDRESS, None)  # a cluster's job inherits it, but must run where it was sent
    lock = None
    try:
        if workflow.is_main_process and workflow.overwrite_workdir:
            raise InputError("A build takes no --directory. Give `research_dir=DIR` with --config.")
        folder = existing_folder(combine(defaults(), ("--config", overrides)), Path.cwd())
        lock = _lock(folder) if is_live else None
        return Build(read_setup(folder, overrides), workflow, checkpoints, lock)
    except OSError as error:
        sys.exit(f"litmake: {error.filename}: {error.strerror}.")
    except LitmakeError as error:
        if lock:
            with suppress(OSError):  # the user's mistake is the thing to report
                _save_edited(folder)
                housekeeping.retire_deliverable(folder)
                mark_unparsed(folder, str(error))
        sys.exit(f"litmake: {error}")


class Build(Wiring):
    def __init__(self, setup: Setup, workflow: Any, checkpoints: Any, lock: IO[str] | None) -> None:
        self._workflow, self._complaints = workflow, Complaints(workflow)
        super().__init__(setup, checkpoints)
        self._lock = lock
        self._started = self._failed = self._interrupted = False
        self._launcher = ExitStack()
        self.command = job_command()
        if lock:
            atexit.register(self._finish)

    def start(self) -> None:
        setup, folder = self.setup, self.setup.folder
        self._started = True
        signal.signal(signal.SIGINT, self._interrupt)
        try:
            _save_edited(folder)
            housekeeping.sweep(folder, self.orders, setup.units)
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
        with suppress(OSError):  # jobs then start on their own, which is only slower
            self._launcher.enter_context(launching(folder))
        for warning in online_plan.warnings(setup):
            _say(warning)

    def fail(self) -> None:
        self._failed = True

    def _interrupt(self, *_arguments: object) -> None:
        self._interrupted = True
        raise KeyboardInterrupt

    def _finish(self) -> None:
        """Runs after Snakemake's last line, also when there was nothing to do."""
        folder = self.setup.folder
        self._launcher.close()
        if self._failed:
            with suppress(OSError):
                housekeeping.retire_deliverable(folder)
        standing = Standing(self.setup, self.orders)
        if not (self._interrupted or (self._failed and standing.blocked)):
            for message in self._complaints.messages:
                print(message, file=sys.stderr)
        state = self._record(standing)
        # There are no execution settings under `--dag`, `--lint` and the like.
        succeeded = self._workflow.execution_settings and not self._complaints.has_error
        if self._interrupted:
            _say("Stopped. The same command goes on from here.")
        elif self._failed:
            print(standing.blocked or "litmake: a step failed; see above.", file=sys.stderr)
        elif state and state.phase == "complete" and succeeded:
            housekeeping.drop_retired(folder)
            _mention_idle_decisions(self.setup)
            _say(f"{counts_line(state)}; {spending_lines(state)[0]}.")
            _say(f"The report is {folder / layout.DELIVERABLE}")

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
    print(f"litmake: {message}", file=sys.stderr)
