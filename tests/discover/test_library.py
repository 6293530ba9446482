import json
import shutil

from tests.support.data import DATA, needs_data
from tests.support.reviews import Review


def test_a_bad_file_or_record_costs_only_itself_and_is_named(tmp_path, capsys):
    review = Review(tmp_path)
    review.add("Abara")
    review.write("library/empty.pdf", "")
    review.write("library/deep/cut.xml", "<article><front>")
    review.write("library/export.json", json.dumps([{"id": "007", "title": "Mulch"}, 5], indent=1))
    library = review.run_until("discover.library").json("discovery/library.json")
    assert [(r["file"], r.get("citation-key")) for r in library["records"]] == [
        ("abara.md", None),
        ("export.json", "007"),
    ]
    assert [s["file"] for s in library["skipped"]] == ["deep/cut.xml", "empty.pdf", "export.json"]
    said = capsys.readouterr().err
    assert "In export.json, line" in said
    assert "Of 4 files, 2 gave 2 records and 2 could not be read; 1 problem" in said


def test_counterevidence_queries_find_the_null_result(tmp_path):
    review = Review(tmp_path)
    review.add("Abara")
    review.add("Bielski", "null")
    log = review.run_until("discover.counterevidence").json("discovery/counterevidence.json")
    hits = {search["aim"]: [hit[:7] for hit in search["hits"]] for search in log["searches"]}
    assert hits == {
        "null results": ["bielski"],
        "failed replications": [],
        "harms": [],
        "criticism": [],
    }


@needs_data
def test_real_pdfs_and_exports_are_each_read_once(tmp_path):
    review = Review(tmp_path)
    for folder in ("pdfs", "exports"):
        ignore = shutil.ignore_patterns("truth.csv")
        shutil.copytree(DATA / folder, review.folder / "library" / folder, ignore=ignore)
    review.run_until("curate.sources")
    library, log = review.json("discovery/library.json"), review.json("logs/dedup_log.json")
    assert {"OCR" in skipped["reason"] for skipped in library["skipped"]} == {True}
    assert len({record["file"] for record in library["records"]}) == 38
    dropped = sum(len(merge["dropped"]) for merge in log["merges"])
    assert len(library["records"]) - dropped == len({s["id"] for s in review.json("sources.json")})
