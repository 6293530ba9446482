"""The main job on real papers, judged by an audit that shares no code with litmake."""

import json
import shutil
import sys

from litmake.publish.verify import verify
from tests.support.data import DATA, needs_data
from tests.support.runs import Run, run_command

TOPIC = "dexmedetomidine"


@needs_data
def test_a_real_topic_passes_the_audit(tmp_path):
    run = Run(tmp_path / TOPIC)
    run.folder.mkdir()
    shutil.copyfile(DATA / "specs" / TOPIC / "SPEC.md", run.folder / "SPEC.md")
    run.build(library=DATA / "trials" / "library")
    tool = DATA.parent / "tools" / "audit_run.py"
    audit = json.loads(run_command([sys.executable, str(tool), str(run.folder)], tmp_path).stdout)

    assert audit["quotes_not_in_source"] == []
    assert audit["unearned_confidence"] == []
    assert audit["sentences_without_evidence"] == []
    assert audit["included_on_topic"] >= 0.85 * max(audit["included"], audit["on_topic"])
    assert audit["directions_agreeing"] >= max(9 * audit["directions_disagreeing"], 5)
    assert audit["claims"]["HIGH"] >= 2
    assert verify(run.folder)[0] == []
