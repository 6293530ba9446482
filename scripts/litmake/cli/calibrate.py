"""`litmake calibrate`."""

from argparse import Namespace
from pathlib import Path

from litmake.cli.options import settings_of
from litmake.gates.calibration import MIN_RUNS, habits
from litmake.store import layout
from litmake.store.runlog import RunLog
from litmake.text.wording import count, some


def main(arguments: Namespace) -> int:
    folder = Path(settings_of(arguments).research_dir).expanduser()
    paths = sorted(folder.glob(f"*/{layout.RUNLOG}"))
    logs = {path.parents[1].name: RunLog(path).read() for path in paths}
    if len(logs) < MIN_RUNS:
        print(f"{folder} has {count(len(logs), 'run')}. Calibration needs {MIN_RUNS} or more.")
        return 0
    missed = habits(logs)
    print(f"{count(len(logs), 'run')} in {folder}; {count(len(missed), 'check')} ever missed.")
    for habit in missed:
        names = [run for run, check in habit.runs.items() if check.passed is False]
        print(
            f"\n{habit.key}: missed in {len(names)} of {count(len(habit.runs), 'run')} "
            f"({some(names)}), waived or adjusted in {habit.waivers}\n  {habit.advice()}"
        )
    if missed:
        print("\nNothing was changed. The thresholds are in config/gates.yaml and presets.yaml.")
    return 0
