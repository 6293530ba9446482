"""Step: gate 1, the scope."""

import json

from litmake.gates.approval import waiting_for
from litmake.gates.judgments import judge
from litmake.gates.runner import at_least, run_gate
from litmake.records.briefs import ScopeGateBrief
from litmake.store import layout
from litmake.store.job import Job
from litmake.text.wording import listing

_SPECIFIC = (
    'Is the research question specific enough for studies to answer, and not a bare "what is X?"'
)


def run(brief: ScopeGateBrief, job: Job) -> None:
    checks = {
        "question_present": at_least(
            len(brief.question.split()),
            "words in the question",
            f"Write a full `research_question` in {layout.SPEC}.",
        ),
        "success_criterion": at_least(
            len(brief.success_criteria), "success criteria", "Add to `success_criteria`."
        ),
        "in_scope": at_least(len(brief.in_scope), "entries in scope", "Add to `in_scope`."),
        "out_of_scope": at_least(
            len(brief.out_of_scope),
            f"the SPEC rules out {listing(brief.out_of_scope) or 'nothing'}",
            "Add to `out_of_scope`.",
        ),
        "question_specific": judge(
            job, "parse", _SPECIFIC, brief.question, "Name what is compared, and on what."
        ),
    }
    waiting = waiting_for(brief.approval, json.dumps(brief.scope), layout.SPEC)
    run_gate(job, "scope", "1 scope", brief.rules, checks, subject="scope", waiting=waiting)
