"""The fitted weights, and the sums that turn features into probabilities."""

import math
from collections.abc import Sequence

from litmake.store.resources import config_data

Features = dict[str, float]


def score(model: str, features: Features) -> float:
    """A feature that was too rare to be fitted counts for nothing."""
    weights: Features = config_data("reader_weights.yaml")[model]
    return math.fsum(weights.get(name, 0) * value for name, value in features.items())


def chance(model: str, features: Features) -> float:
    return (1 + math.tanh(score(model, features) / 2)) / 2


def shares(scores: Sequence[float]) -> list[float]:
    odds = [math.exp(score - max(scores)) for score in scores]
    return [value / math.fsum(odds) for value in odds]
