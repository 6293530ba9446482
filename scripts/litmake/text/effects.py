"""An effect in words."""

from litmake.records.findings import ComparatorKind, Direction

RESULT_WORDS: dict[Direction, str] = {
    "increase": "higher",
    "decrease": "lower",
    "no_difference": "no significant difference",
}


def effect(direction: Direction, outcome: str, comparator: str, kind: ComparatorKind | None) -> str:
    """What follows the subject. Losing to a rival is not "raising" what both of them lower."""
    if direction == "no_difference":
        return f"showed no significant difference in {outcome} against {comparator}"
    if kind == "nothing":
        verb = "raised" if direction == "increase" else "lowered"
        return f"{verb} {outcome} against {comparator}"
    return f"led to {RESULT_WORDS[direction]} {outcome} than {comparator}"
