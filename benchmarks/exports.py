"""Read every export in a folder and compare it with the folder's truth.csv.

Usage: python benchmarks/exports.py DATA/exports
"""

import csv
import sys
import time
from pathlib import Path

from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError
from litmake.records.library import Reading


def differences(reading: Reading, truth: dict[str, str]) -> list[str]:
    records = [entry.record for entry in reading.entries]
    found = {
        "n_records": len(records),
        "first_title": records[0].title,
        "first_author_surname": records[0].first_author,
        "first_year": records[0].year,
        "n_with_doi": sum(bool(record.doi) for record in records),
    }
    wrong = [f"{k} is {v!r}, not {truth[k]!r}" for k, v in found.items() if str(v) != truth[k]]
    return wrong + [f"line {problem.line}: {problem.reason}" for problem in reading.problems]


def main(folder: Path) -> int:
    with (folder / "truth.csv").open(encoding="utf-8", newline="") as file:
        truths = list(csv.DictReader(file))
    right = records = 0
    start = time.process_time()
    for truth in truths:
        try:
            reading = read_bytes((folder / truth["file"]).read_bytes())
        except UnreadableError as error:
            wrong = [str(error)]
        else:
            wrong = differences(reading, truth)
            records += len(reading.entries)
        right += not wrong
        print(f"{truth['file']:24} {'; '.join(wrong) or 'right'}")
    seconds = time.process_time() - start
    print(f"{right} of {len(truths)} files right; {records} records in {seconds:.2f} CPU seconds")
    return int(right < len(truths))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
