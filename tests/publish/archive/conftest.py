import json

import pytest

from litmake.store import layout
from tests.support.archives import pack
from tests.support.reviews import Review

UNQUOTED = "The weather station stood behind the old barn."


@pytest.fixture(scope="package")
def packed(tmp_path_factory) -> Review:
    """To read, never to change. Only Abara's paper is under an open licence."""
    review = Review(tmp_path_factory.mktemp("packed"))
    review.add("Abara", licence="https://creativecommons.org/licenses/by/4.0/")
    review.add("Bielski", f"{UNQUOTED} Yield was higher with mulch than in the control (p = 0.01).")
    review.add("Castell", licence="All rights reserved")
    review.write(layout.SPEC, json.dumps(review.spec))
    pack(review, build=True)
    return review


@pytest.fixture
def run(packed, tmp_path):
    return packed.copy(tmp_path / "research")
