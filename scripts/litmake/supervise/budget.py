"""How many tokens a loop may use."""

from litmake.records.documents import Report
from litmake.records.supervision import LoopBrief

_CHARACTERS_PER_TOKEN = 3
_PER_CALL, _PER_FINDING, _PER_SENTENCE = 9000, 250, 4500
"""Upper figures for loop 5: a call's instructions and reply, a finding shown, a sentence judged."""
_GROWTH = 1.25
"""Allowance for what the loops in between will add."""


def allowance(brief: LoopBrief, report: Report) -> int:
    left = brief.all_tokens - sum(status.tokens for status in report.history)
    left -= 0 if brief.last else kept_back(report)
    return max(left if brief.tokens is None else min(left, brief.tokens), 0)


def kept_back(report: Report) -> int:
    """What loop 5 may need. It gives each section an equal share, so the largest decides."""
    sections = [list(section.sentences()) for section in report.parts if section.paragraphs]
    text = sum(len(s.text) for sentences in sections for s in sentences) // _CHARACTERS_PER_TOKEN
    needs = (
        2 * (_PER_CALL + 2 * text)
        + sum(_PER_SENTENCE + 3 * _PER_FINDING * len(s.findings) for s in sentences)
        for sentences in sections
    )
    return round(_GROWTH * len(sections) * max(needs, default=0))
