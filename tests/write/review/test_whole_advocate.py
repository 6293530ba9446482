"""Stage 7.5, through the real steps and SDK."""

import json

import pytest

from litmake.records.errors import BlockedError
from litmake.store import layout
from tests.support.advocates import OBJECTION, case
from tests.support.deciding import accepted
from tests.support.messages_server import MessagesServer
from tests.support.reviews import carry_out_steps
from tests.support.stand_in import by_rules

GATE = layout.gate("whole-advocate")
_SOUND = {"thesis_coherence": "STRONG", "cross_cutting_themes": "VALID", "argument_flow": "LOGICAL"}


def synthesize(article, last="write.final_gate", **changes):
    def respond(request):
        task = request.task()
        return case(task, **changes) if task.name == "challenge_text" else by_rules(task)

    with MessagesServer(respond) as server:
        settings = {"engine": "claude", "loops": [5]} | server.settings
        carry_out_steps(article.folder, settings, "write.review.synthesis", last)
    return [request.task() for request in server.requests]


def test_it_runs_when_synthesis_adds_much_and_is_skipped_otherwise(article):
    [record] = article.json(GATE)["records"]
    assert (record["status"], record["strategic_assessment"]) == ("PASS", None)
    assert record["trigger_reason"].startswith("synthesis added")
    draft = article.json(layout.REPORT)
    for section in draft["sections"]:
        section["paragraphs"] *= 6
    article.write(layout.REPORT, json.dumps(draft))
    carry_out_steps(article.folder, {}, "write.review.synthesis", "write.advocate.whole_gate")
    assert article.json(GATE)["records"][0]["status"] == "SKIPPED"
    assert article.json(GATE)["checks"] == []


def test_a_conceded_objection_to_the_whole_is_printed(article):
    synthesize(article, "publish.deliverable")
    assert f"**The whole review.** A model's objection, conceded: {OBJECTION[:-1]}" in article.text(
        layout.DELIVERABLE
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"assessment": _SOUND | {"thesis_coherence": "WEAK_DOCUMENTED"}}, "BLOCKED: .* coherent"),
        ({"assessment": _SOUND | {"cross_cutting_themes": "INVALID"}}, "BLOCKED: .* themes_valid"),
        ({"thesis": ""}, "HALT: .* thesis_found"),
    ],
)
def test_what_stops_the_build_and_how_a_rewrite_reaches_the_synthesis(article, changes, message):
    with pytest.raises(BlockedError, match=message):
        synthesize(article, **changes)
    accepted(article, "decide", "7.5", "rewrite", "--guidance", "Argue one thing.")
    tasks = synthesize(article, "write.advocate.whole_gate")
    assert any("Argue one thing." in task.model_dump_json() for task in tasks)
    assert article.json(GATE)["overall_status"] == "PASS"
