"""The quality floor. It is code and not config, so that no setting or decision gets past it."""

from litmake.records.errors import InputError
from litmake.records.gates import CheckRule

FLOOR = {"no_placeholder", "numbers_match", "sentence_rule"}
"""These block in any gate, whatever the config says."""

_SECTION_LEAST = {"paper_count": 10}
_LEAST = {
    "reviews": {"review_count": 4, "converged": 1},
    "outline": {"sections_at_least": 2},
    "papers": _SECTION_LEAST,
    "review_section": _SECTION_LEAST,
    "review_quick": _SECTION_LEAST,
}
_MOST = {"outline": {"none_over_half": 50}}
_FIRM = {
    "outline": {"none_over_half"},
    "review_section": {"recency_survey"},
    "review_quick": {"recency_survey"},
    "facts": {"citations_support"},
    "synthesis": {"citations_support"},
    "advocate": {"ran", "thesis_found"},
    "whole_advocate": {"ran", "thesis_found"},
}


def floored(kind: str, name: str, rule: CheckRule, origin: str) -> CheckRule:
    """The rule with its floor. `origin` is who set the threshold, for a refusal to name."""
    least, most = _bounds(kind, name)
    threshold = rule.threshold or 0
    if (least and threshold < least) or (most and threshold > most):
        raise InputError(
            f"HALT: {origin} sets `{name}` to {threshold}, past the quality floor of "
            f"{least or most}, which no setting or decision can move. Set it to "
            f"{least or most} or {'more' if least else 'less'}, or ask for `deliverables: REPORT`."
        )
    is_firm = name in FLOOR or name in _FIRM.get(kind, ())
    return rule.model_copy(update={"key": f"{kind}.{name}", "floor": is_firm, "least": least})


def at_floor(kind: str, name: str) -> CheckRule:
    """The rule that asks for the floor and no more."""
    least, most = _bounds(kind, name)
    return floored(kind, name, CheckRule(blocking=True, threshold=least or most), "the floor")


def _bounds(kind: str, name: str) -> tuple[int | None, int | None]:
    return _LEAST.get(kind, {}).get(name), _MOST.get(kind, {}).get(name)
