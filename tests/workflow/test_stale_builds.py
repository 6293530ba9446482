"""A build that exits 0 leaves nothing stale, even where Snakemake sees nothing to do."""

import os
import time

REPORT = "synthesis/final_deliverable.md"


def add_a_sentence(example):
    example.write("edits/yield.md", example.text("sections/yield.md") + "\nSo it stands.\n")


def test_a_job_that_snakemake_overlooks_fails_the_build_and_then_runs(example):
    blind = ("--consider-ancient=section=order", "--rerun-triggers=mtime")
    good = example.text(REPORT)
    add_a_sentence(example)
    refused = example.attempt(*blind)
    assert refused.returncode == 1
    assert "STALE: the build ended with write.section.yield out of date" in refused.stdout
    assert not list(example.folder.glob("synthesis/final_deliverable.*"))
    assert example.text("synthesis/last_good_deliverable.md") == good
    assert example.json("STATE.json")["phase"] == "synthesize"

    assert "write.section.yield" in example.rebuild(*blind)
    assert "So it stands." in example.text(REPORT)
    assert example.json("STATE.json")["phase"] == "complete"


def test_neither_a_forced_rule_nor_files_from_the_future_hide_a_change(example):
    tomorrow = time.time() + 86400
    for path in example.folder.rglob("*"):
        os.utime(path, (tomorrow, tomorrow))
    add_a_sentence(example)
    jobs = example.rebuild("--forcerun=sources")
    assert {"curate.sources", "write.section.yield"} <= jobs
    assert "write.section.soil-life" not in jobs
    assert "So it stands." in example.text(REPORT)
