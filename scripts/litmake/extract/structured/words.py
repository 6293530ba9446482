"""The vocabulary of figures."""

import re
from functools import cache

from litmake.store.resources import config_data


def alternatives(key: str) -> str:
    return "|".join(config_data("vocabulary/figures.yaml")[key])


@cache
def words(key: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives(key)})\b", re.IGNORECASE)
