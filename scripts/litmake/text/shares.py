"""Dividing a whole into percentages."""

from collections.abc import Sequence

_STEP = 5
_LEAST, _MOST = 15, 40


def percentages(weights: Sequence[float], step: int = 1) -> list[int]:
    """In proportion, in whole steps that add up to 100."""
    if not weights:
        return []
    even = weights if sum(weights) else [1] * len(weights)
    exact = [weight * (100 // step) / sum(even) for weight in even]
    steps = [int(value) for value in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: steps[at] - exact[at])
    for at in by_remainder[: 100 // step - sum(steps)]:
        steps[at] += 1
    return [step * value for value in steps]


def balanced(weights: Sequence[float]) -> list[int]:
    """As near to proportion as leaves no share very small or large. Else they are equal."""
    mean = sum(weights) / (len(weights) or 1)
    for tenths in range(10, 0, -1):
        blend = [tenths * weight + (10 - tenths) * mean for weight in weights]
        shares = percentages(blend, _STEP)
        if all(_LEAST <= share <= _MOST for share in shares):
            return shares
    return percentages([1] * len(weights), _STEP)
