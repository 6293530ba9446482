"""`litmake verify`."""

from argparse import Namespace
from pathlib import Path

from litmake.publish.archive.verification import verify_path
from litmake.text.wording import count


def main(arguments: Namespace) -> int:
    path = arguments.path
    outcome = verify_path(Path(path))
    for fault in outcome.faults:
        print(f"FAIL {fault}")
    if outcome.faults:
        print(f"{path} does not verify: {count(len(outcome.faults), 'fault')}.")
        return 1
    if outcome.files:
        print(f"{count(outcome.files, 'file')} match their checksums.")
    for note in outcome.notes:
        print(note)
    checked = f"{count(outcome.sentences, 'cited sentence')} lead to their quotes"
    print(f"{path} verifies{' in part' * bool(outcome.notes)}: {checked}.")
    return 0
