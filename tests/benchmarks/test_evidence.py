"""The evidence benchmark and the fitting script, on invented trials."""

import csv
import json
from itertools import product

import pytest
import yaml

from benchmarks import evidence, evidence_splits, fit_reader
from litmake.store.resources import config_data
from tests.support.messages_server import MessagesServer
from tests.support.stand_in import honest

COLUMNS = [*evidence.ASKED, "direction", "evidence_text"]
RESULTS = {
    "Leaf area": (
        "significantly decreased",
        "Leaf area was significantly larger in the mirtane group than in the zolamide group.",
    ),
    "Root depth": (
        "significantly increased",
        "Root depth was greater with zolamide than with mirtane (p = 0.01).",
    ),
    "Stem girth": ("no significant difference", "Stem girth did not differ between the groups."),
}
ARTICLE = (
    "<article><front><article-meta><title-group><article-title>Zolamide versus mirtane"
    "</article-title></title-group><abstract><p>Sixty plants were randomised to zolamide or "
    "mirtane.</p></abstract></article-meta></front><body><sec><title>Results</title>"
    "<p>Leaf area, root depth and stem girth are shown in Table 2.</p><p>{}</p></sec></body>"
    "</article>"
).format(" ".join(sentence for _, sentence in RESULTS.values()))


def write_rows(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def trials(folder, articles=1, labelled=True):
    (folder / "library").mkdir(parents=True)
    rows = []
    for number, (outcome, labels) in product(range(articles), RESULTS.items()):
        (folder / "library" / f"PMC{number}.nxml").write_text(ARTICLE)
        asked = [len(rows), f"PMC{number}", "zolamide", "mirtane", outcome]
        rows.append([*asked, *(labels if labelled else ("", ""))])
    write_rows(folder / "labels.csv", [COLUMNS, *rows])
    return folder


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *more):
        out = tmp_path / "predictions.jsonl"
        evidence.main(["--data", str(data), "--predictions", str(out), *more])
        lines = [json.loads(line) for line in out.read_text().splitlines()]
        return json.loads(capsys.readouterr().out), lines

    return run


def test_labels_are_scored_and_never_change_a_prediction(tmp_path, run):
    scores, lines = run(trials(tmp_path / "full"))
    assert [(line["direction"], line["quotes"][0]) for line in lines] == [
        (evidence.LABELS[label], sentence) for label, sentence in RESULTS.values()
    ]
    assert (scores["all"]["macro_f1"], scores["all"]["evidence_first"]) == (1, 1)
    unscored, same = run(trials(tmp_path / "empty", labelled=False))
    assert same == lines
    assert "macro_f1" not in unscored["all"]


def test_a_missing_article_is_a_miss(tmp_path, run):
    data = trials(tmp_path / "data", articles=2)
    (data / "library" / "PMC1.nxml").unlink()
    scores, lines = run(data)
    assert (lines[-1]["quotes"], lines[-1]["direction"]) == ([], None)
    assert (scores["all"]["macro_f1"], scores["all"]["evidence_first"]) == (0.667, 0.5)


def test_a_half_has_only_its_own_articles(tmp_path, run):
    data = trials(tmp_path / "data", articles=4)
    halves = [run(data, "--half", half) for half in evidence.HALVES]
    assert [list(scores) for scores, _ in halves] == [[half] for half in evidence.HALVES]
    assert sorted(int(line["prompt_id"]) for _, lines in halves for line in lines) == [*range(12)]


def test_a_table_without_the_questions_is_refused(tmp_path, capsys):
    write_rows(tmp_path / "labels.csv", [["prompt_id", "pmcid"]])
    with pytest.raises(SystemExit):
        evidence.main(["--data", str(tmp_path)])
    assert "has no column intervention" in capsys.readouterr().err


def test_claude_is_asked_each_question_and_told_no_label(tmp_path, run):
    seen = []

    def respond(request):
        seen.append(json.dumps(request.body))
        return honest(request)

    with MessagesServer(respond, key=None) as server:
        scores, _ = run(trials(tmp_path / "data"), "--engine", "claude", "--base-url", server.url)
    assert scores["all"]["macro_f1"] == 1
    assert len(seen) == 3
    assert not any("significantly decreased" in body or "leaning" in body for body in seen)


def test_fitting_learns_which_passages_were_quoted(tmp_path, capsys):
    out = tmp_path / "weights.yaml"
    fit_reader.main(["--data", str(trials(tmp_path / "data", articles=12)), "--out", str(out)])
    assert json.loads(capsys.readouterr().out)["macro_f1"] == 1
    fitted = yaml.safe_load(out.read_text())
    assert fitted["evidence"]["cites a table or figure"] < 0
    assert fitted["difference"]["rules: no difference"] < 0 < fitted["higher"]["rules"]
    # A feature that was renamed without a new fit would silently count for nothing.
    for model, weights in config_data("reader_weights.yaml").items():
        assert fitted[model].keys() <= weights.keys()


def test_only_verified_labels_on_which_the_doctors_agree_are_laid_out(tmp_path):
    (tmp_path / "additional_files").mkdir()
    header = ["PromptID", "Valid Label", "Valid Reasoning", "Label", "Annotations"]
    up, down = "significantly increase", "significantly decreased"
    answers = [[1, True, True, up, "a"], [1, False, True, down, "b"]]
    answers += [[2, True, True, up, "c"], [2, True, True, down, "d"]]
    write_rows(tmp_path / evidence_splits.LABEL_FILES[0], [header, *answers])
    write_rows(tmp_path / evidence_splits.LABEL_FILES[1], [header])
    prompts = [[number, 7, "I", "C", "O"] for number in (1, 2, 3)]
    asked = ["PromptID", "PMCID", "Intervention", "Comparator", "Outcome"]
    write_rows(tmp_path / "prompts_merged.csv", [asked, *prompts])
    assert list(evidence_splits.labelled(tmp_path)) == [
        ["1", "PMC7", "I", "C", "O", "significantly increased", "a"]
    ]
