"""A page's seal, which leaves out the passages, since an archive may."""

import re

from litmake.publish.formats.ingredients import look_of
from litmake.publish.seal import renderer, seal_of

PASSAGE = re.compile(r'<(span|dl) class="context">.*?</\1>', re.DOTALL)
_SEAL = re.compile(r'(?<=<meta name="seal" content=")\w*')


def page_renderer() -> str:
    return renderer("publish.formats.page", look_of("html"))


def without_passages(text: str) -> str:
    """The page with its quotes, but none of the text around them."""
    return PASSAGE.sub("", text)


def sealed(text: str) -> str:
    return _SEAL.sub(_seal(text), text, count=1)


def is_sealed(text: str) -> bool:
    stated = _SEAL.search(text)
    return stated is not None and stated[0] == _seal(text)


def _seal(text: str) -> str:
    return seal_of(without_passages(_SEAL.sub("", text, count=1)))
