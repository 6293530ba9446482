"""`litmake verify`."""

from argparse import Namespace
from pathlib import Path

from litmake.publish.archive.unpacked import verify_path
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
    checked = f"{count(outcome.sentences, 'cited sentence')} lead to their quotes"
    if outcome.trusted:
        print(
            f"{path} verifies in part: {checked}, but {count(outcome.trusted, 'quote')} could not "
            "be looked for in papers whose text the archive leaves out."
        )
    else:
        print(f"{path} verifies: {checked}.")
    return 0
