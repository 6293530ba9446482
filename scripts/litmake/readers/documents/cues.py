"""The word lists of `config/documents.yaml`."""

import re
from functools import cache
from typing import Literal

from litmake.store.resources import config_data
from litmake.text.normalise import fold

Cue = Literal[
    "wall", "page_furniture", "page_references", "imprint", "cover", "institution", "genre"
]


@cache
def _pattern(cue: Cue) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(config_data('documents.yaml')[cue])})")


def has_cue(cue: Cue, text: str) -> bool:
    return _pattern(cue).search(fold(text)) is not None


def starts_with_cue(cue: Cue, text: str) -> bool:
    return _pattern(cue).match(fold(text).lstrip("*∗†‡ ")) is not None


def is_cue(cue: Cue, text: str) -> bool:
    return _pattern(cue).fullmatch(fold(text)) is not None
