"""Lays out Evidence Inference 2.0 for `evidence.py` and `fit_reader.py`, a folder for each split.

    python benchmarks/evidence_splits.py --annotations DIR --out DIR [--without PMCID ...]

`--annotations` is the folder of that name in github.com/jayded/evidence-inference (Lehman et al.
2019; DeYoung et al. 2020). It takes the labels of the second release and of the pilot.
"""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

SPLITS = ("train", "validation", "test")
LABEL_FILES = ("v2_annotations.csv", "additional_files/annotations_pilot_run.csv")
COLUMNS = "prompt_id pmcid intervention comparator outcome direction evidence_text"


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def labelled(annotations: Path) -> Iterator[list[str]]:
    """A row for each verified span of each question on whose direction the doctors agree."""
    answers = defaultdict(list)
    for name in LABEL_FILES:
        for row in rows_of(annotations / name):
            if row["Valid Label"] == row["Valid Reasoning"] == "True":
                answers[row["PromptID"]].append(row)
    for prompt in rows_of(annotations / "prompts_merged.csv"):
        given = answers[prompt["PromptID"]]
        labels = {re.sub("increase$", "increased", row["Label"]) for row in given}
        if len(labels) == 1 and "invalid prompt" not in labels:
            asked = [prompt[name].strip() for name in ("Intervention", "Comparator", "Outcome")]
            for span in dict.fromkeys(row["Annotations"] for row in given):
                yield [prompt["PromptID"], f"PMC{prompt['PMCID']}", *asked, *labels, span]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--annotations", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--without", nargs="*", default=[], help="articles to leave out")
    arguments = parser.parse_args()
    rows = [row for row in labelled(arguments.annotations) if row[1] not in arguments.without]
    for split in SPLITS:
        listing = arguments.annotations / "splits" / f"{split}_article_ids.txt"
        articles = {f"PMC{number}" for number in listing.read_text(encoding="utf-8").split()}
        folder = arguments.out / split
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / "library").exists():
            (folder / "library").symlink_to((arguments.annotations / "xml_files").resolve())
        with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([COLUMNS.split(), *(r for r in rows if r[1] in articles)])


if __name__ == "__main__":
    main()
