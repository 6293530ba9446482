"""A VERDICT through real Snakemake."""

import json

from litmake.publish.verify import verify
from litmake.store import layout
from tests.support.kinds import MORE_EROSION, MORE_YIELD, Choice


def test_a_changed_priority_changes_the_verdict_and_reads_nothing_again(tmp_path):
    choice = Choice(tmp_path, formats=["html"]).duel("Dunmore", MORE_YIELD, MORE_EROSION)
    choice.write(layout.SPEC, json.dumps(choice.spec))
    choice.build()
    assert "The evidence does not decide" in choice.text(layout.DELIVERABLE)
    assert choice.json(layout.STRUCTURED.format(unit="yield"))["extractions"]
    assert (choice.folder / layout.CONTRADICTIONS).is_file()
    state = choice.json(layout.STATE)
    assert (state["contested_flag"], state["config"]["structured_extraction"]) == (False, True)

    choice.write(layout.SPEC, json.dumps(choice.spec | {"priorities": "erosion"}))
    assert {job.partition(".")[0] for job in choice.rebuild()} == {"publish"}
    assert "Recommended: compost, with LOW confidence" in choice.text(layout.DELIVERABLE)
    assert verify(choice.folder)[0] == []
