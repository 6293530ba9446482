"""`litmake verify`."""

from argparse import Namespace
from pathlib import Path

from litmake.publish.verify import verify
from litmake.text.wording import count


def main(arguments: Namespace) -> int:
    faults, checked = verify(Path(arguments.path))
    for fault in faults:
        print(f"FAIL {fault}")
    if faults:
        print(f"{arguments.path} does not verify: {count(len(faults), 'fault')}.")
        return 1
    print(f"{arguments.path} verifies: {count(checked, 'cited sentence')} lead to their quotes.")
    return 0
