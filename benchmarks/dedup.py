"""De-duplication on labelled searches, beside bib-dedupe, and how its time grows.

    python benchmarks/dedup.py DATA/dedup [--bib-dedupe PYTHON]

Each CSV file in the folder is one search; rows that share a `cluster` are one work. PYTHON is the
interpreter of an environment that has bib-dedupe.
"""

import argparse
import csv
import json
import random
import resource
import string
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from litmake.matching.works import find_works
from litmake.records.csl import Issued
from litmake.records.library import Record
from litmake.text.names import parse_names

Row = dict[str, str]

BIB_DEDUPE = """
import contextlib, json, sys, time
import pandas
from bib_dedupe.bib_dedupe import block, cluster, match, prep

rows = pandas.DataFrame(json.load(sys.stdin)).rename(columns={"id": "ID"})
rows["ENTRYTYPE"] = "article"
start_up = time.process_time()
with contextlib.redirect_stdout(sys.stderr):
    groups = cluster(match(block(prep(rows))))
json.dump({"groups": [list(group) for group in groups], "start_up": start_up}, sys.stdout)
"""


def read_rows(path: Path, seed: int) -> list[Row]:
    """Shuffled and numbered afresh, so that neither order nor id gives the answer away."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(seed).shuffle(rows)
    return [row | {"id": f"r{number}"} for number, row in enumerate(rows)]


def as_record(row: Row) -> Record:
    return Record(
        id=row["id"],
        title=row["title"],
        author=parse_names(row["author"]),
        issued=Issued.on(int(row["year"])) if row["year"].isdigit() else None,
        container_title=row["journal"],
        volume=row["volume"],
        issue=row["number"],
        page=row["pages"],
        doi=row["doi"],
        abstract=row["abstract"],
    )


def errors(rows: list[Row], groups: list[list[str]]) -> tuple[int, int]:
    """Works wrongly removed and duplicates missed.

    A group that holds n works removes n - 1 wrongly; a work spread over n groups has n - 1 missed.
    """
    group_of = {name: group[0] for group in groups for name in group}
    cells = {(group_of.get(row["id"], row["id"]), row["cluster"]) for row in rows}
    return len(cells) - len({g for g, _ in cells}), len(cells) - len({c for _, c in cells})


def run_litmake(rows: list[Row]) -> tuple[list[list[str]], float, int]:
    """The groups, the CPU seconds (parsing the rows included) and the doubtful pairs."""
    start = time.process_time()
    matching = find_works([as_record(row) for row in rows])
    seconds = time.process_time() - start
    groups = [[member.id for member in work.members] for work in matching.works]
    return groups, seconds, len(matching.doubtful)


def run_bib_dedupe(rows: list[Row], python: str) -> tuple[list[list[str]], float]:
    """The groups and the CPU seconds of all its processes, less the time to start and import."""
    unlabelled = [{key: value for key, value in row.items() if key != "cluster"} for row in rows]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [python, "-c", BIB_DEDUPE], input=json.dumps(unlabelled), capture_output=True, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        raise SystemExit(f"bib-dedupe failed:\n{done.stderr[-2000:]}")
    reply = json.loads(done.stdout)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return reply["groups"], seconds - reply["start_up"]


def accuracy(searches: dict[str, list[Row]], python: str | None) -> None:
    print("| Search | Records | Tool | Wrongly removed | Missed | CPU s | Doubtful pairs |")
    print("|---|--:|---|--:|--:|--:|--:|")
    totals: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    for name, rows in searches.items():
        groups, seconds, doubtful = run_litmake(rows)
        results = {"litmake": (len(rows), *errors(rows, groups), seconds, doubtful)}
        if python:
            groups, seconds = run_bib_dedupe(rows, python)
            results["bib-dedupe"] = (len(rows), *errors(rows, groups), seconds, 0)
        for tool, result in results.items():
            totals[tool].append(result)
            show(name, tool, *result)
    for tool, rows_of_tool in totals.items():
        show("all", tool, *map(sum, zip(*rows_of_tool, strict=True)))


def show(search: str, tool: str, *figures: float) -> None:
    records, removed, missed, seconds, doubtful = figures
    doubts = doubtful if tool == "litmake" else ""
    print(f"| {search} | {records:,} | {tool} | {removed} | {missed} | {seconds:.1f} | {doubts} |")


def other_works(row: Row, copy: int) -> Row:
    """The same search in a cipher: new titles, authors and DOIs in the same venues and pages."""
    letters = "".join(random.Random(copy).sample(string.ascii_lowercase, 26))
    cipher = str.maketrans(string.ascii_letters, letters + letters.upper())
    changed = {field: row[field].translate(cipher) for field in ("title", "author")}
    return row | changed | {"doi": row["doi"] and f"{row['doi']}.{copy}"}


def growth(rows: list[Row]) -> None:
    inputs: dict[str, Callable[[Row, int], Row]] = {
        "Distinct works": other_works,
        "One title": lambda row, copy: other_works(row, copy) | {"title": rows[0]["title"]},
        "One DOI": lambda row, copy: other_works(row, copy) | {"doi": "10.5555/one"},
        "One record, repeated": lambda row, copy: rows[0],
    }
    print(f"\n| Input | CPU s, {len(rows):,} records | CPU s, {10 * len(rows):,} | Ratio |")
    print("|---|--:|--:|--:|")
    for name, change in inputs.items():
        large = [change(row, n) | {"id": f"{row['id']}-{n}"} for n in range(10) for row in rows]
        few, many = run_litmake(large[: len(rows)])[1], run_litmake(large)[1]
        print(f"| {name} | {few:.2f} | {many:.2f} | {many / few:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure de-duplication on labelled searches.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bib-dedupe", metavar="PYTHON", help="an interpreter that has it")
    parser.add_argument("--seed", type=int, default=0, help="for the shuffle")
    args = parser.parse_args()
    searches = {path.stem: read_rows(path, args.seed) for path in sorted(args.folder.glob("*.csv"))}
    if not searches:
        parser.error(f"{args.folder} holds no CSV file")
    accuracy(searches, args.bib_dedupe)
    growth(next(iter(searches.values())))


if __name__ == "__main__":
    main()
