"""How often the rules give a direction, and how often it is the doctors'.

    python benchmarks/evidence.py --data DIR [--half development|held-out] [--predictions FILE]

DIR holds Evidence Inference 2.0 (Lehman et al. 2019; DeYoung et al. 2020) as `labels.csv`,
`topics.json` and `library/`. Each question's intervention becomes the option and its outcome the
key term. The articles of `topics.json` are left out, and the rest are halved by a hash.
"""

import argparse
import csv
import hashlib
import json
import re
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from litmake.engines.extractive.read_paper import answer
from litmake.engines.extractive.reading.rivals import DOSE, is_plain
from litmake.engines.extractive.reading.wording import pattern
from litmake.engines.tasks.read_paper import ReadPaper
from litmake.readers.formats import read_bytes
from litmake.records.findings import Observation
from litmake.records.question import Concept, Unit
from litmake.text.terms import content_stems, stem

HALVES = ("development", "held-out")
LABELS = {
    "significantly increased": "increase",
    "significantly decreased": "decrease",
    "no significant difference": "no_difference",
}
MEDIUM = ("abstract", "results", "limitations", "conclusion")


class Prediction(NamedTuple):
    row: dict[str, str]
    quotes: list[str]
    direction: str | None
    seconds: float


def questions(data: Path) -> list[dict[str, str]]:
    listing = data / "topics.json"
    topics = json.loads(listing.read_text(encoding="utf-8")) if listing.is_file() else []
    on_topic = {pmcid for topic in topics for pmcid in topic["pmcids"]}
    with (data / "labels.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["prompt_id"]: row for row in csv.DictReader(file)}
    return [row for row in rows.values() if row["pmcid"] not in on_topic]


def half_of(pmcid: str) -> str:
    return HALVES[hashlib.sha256(pmcid.encode()).digest()[0] % 2]


def option_of(row: dict[str, str]) -> Concept:
    """Named as a user would: by the words that set the intervention apart, without doses."""
    shared = set(content_stems(row["comparator"]))
    words = re.findall(r"[^\W\d]\w+", pattern(DOSE).sub(" ", row["intervention"]))
    own = [word for word in words if stem(word) not in shared and not is_plain(word)]
    return Concept(name=row["intervention"].strip(), synonyms=own)


def key_terms_of(row: dict[str, str]) -> list[str]:
    """One term for each thing measured, without the time at which it was."""
    outcome = re.sub(r" (?:at|after|during|among|on) .*", "", row["outcome"].strip())
    return [term for term in re.split(r" ?[,;] | and | or ", outcome) if term] or [outcome]


def task_of(row: dict[str, str], data: Path) -> ReadPaper:
    entry = read_bytes((data / "library" / f"{row['pmcid']}.nxml").read_bytes()).entries[0]
    passages = entry.paper.passages if entry.paper else []
    return ReadPaper(
        question="",
        options=[option_of(row)],
        unit=Unit(id="outcome", name=row["outcome"], key_terms=key_terms_of(row)),
        title=entry.record.title,
        passages=[p for p in passages if p.kind == "text" and p.part in MEDIUM],
        background=[p for p in passages if p.kind != "text" or p.part not in MEDIUM],
    )


def answer_to(row: dict[str, str], observations: list[Observation]) -> Observation | None:
    """The first counted finding against the question's comparator, else against any other arm."""
    asked = set(content_stems(row["comparator"]))
    counted = [o for o in observations if o.direction and o.comparator_kind != "dose"]
    return min(
        counted,
        key=lambda o: (
            asked.isdisjoint(content_stems(o.comparator)),
            o.comparator_kind != "nothing",
        ),
        default=None,
    )


def predict(row: dict[str, str], data: Path) -> Prediction:
    task = task_of(row, data)
    start = time.process_time()
    observations = answer(task).observations
    seconds = time.process_time() - start
    found = answer_to(row, observations)
    quotes = [o.quote for o in sorted(observations, key=lambda o: o is not found)]
    direction = found.direction if found else None
    return Prediction(row, list(dict.fromkeys(quotes)), direction, seconds)


def summary(predictions: list[Prediction]) -> dict[str, float]:
    """Questions without a label count only towards how often a direction is given."""
    given = [p for p in predictions if p.direction]
    pairs = Counter((LABELS.get(p.row["direction"]), p.direction) for p in given)
    return {
        "articles": len({p.row["pmcid"] for p in predictions}),
        "questions": len(predictions),
        "direction_given": len(given),
        "right": sum(n for (label, direction), n in pairs.items() if label == direction),
        "reversed": pairs["increase", "decrease"] + pairs["decrease", "increase"],
        "cpu_seconds_each": round(sum(p.seconds for p in predictions) / (len(predictions) or 1), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--half", choices=HALVES, help="both, unless given")
    parser.add_argument("--predictions", type=Path, help="write a JSON line for each question")
    arguments = parser.parse_args()
    if not (arguments.data / "labels.csv").is_file():
        parser.error(f"{arguments.data} has no labels.csv")
    halves: dict[str, list[Prediction]] = {h: [] for h in HALVES if arguments.half in (h, None)}
    for row in questions(arguments.data):
        if (half := half_of(row["pmcid"])) in halves:
            halves[half].append(predict(row, arguments.data))
    if arguments.predictions:
        lines = (
            {"prompt_id": p.row["prompt_id"], "quotes": p.quotes, "direction": p.direction}
            for half in halves.values()
            for p in half
        )
        text = "".join(json.dumps(line) + "\n" for line in lines)
        arguments.predictions.write_text(text, encoding="utf-8")
    print(json.dumps({name: summary(half) for name, half in halves.items()}, indent=2))


if __name__ == "__main__":
    main()
