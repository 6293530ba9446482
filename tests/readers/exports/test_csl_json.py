import contextlib
import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litmake.readers.exports.csl_json import record_from_csl
from litmake.readers.formats import read_bytes


@pytest.mark.parametrize(
    "item",
    [
        {"issued": {"date-parts": [["2019", "3"]]}},
        {"issued": {"raw": "March 2019"}},
        {"issued": "2019-03"},
        {"issued": {"date-parts": [[None]]}, "year": 2019},
        {"date": datetime.date(2019, 3, 1)},
    ],
)
def test_dates(item):
    assert record_from_csl(item).year == 2019


@pytest.mark.parametrize(
    "authors",
    [
        "Anna van der Berg and Tea Study Group",
        ["van der Berg, A.", "Tea Study Group"],
        [{"family": "Berg", "non-dropping-particle": "van der"}, {"name": "Tea Study Group"}],
    ],
)
def test_authors(authors):
    found = record_from_csl({"authors": authors}).author
    assert [name.surname for name in found] == ["van der Berg", "Tea Study Group"]


def test_plain_keys_and_missing_values():
    record = record_from_csl(
        {"title": [], "doi": "DOI:10.5555/A", "journal": ["Ex"], "keywords": ["a", "b"], "x": {}}
    )
    assert (record.title, record.doi, record.container_title) == ("", "10.5555/a", "Ex")
    assert (record.keyword, record.model_extra) == ("a, b", {})


def test_an_impossible_shape_is_named():
    with pytest.raises(ValueError, match="its title must be text"):
        record_from_csl({"title": {"en": "Tea"}})


ITEMS = [{"id": 1, "title": "A {b", "author": [{"family": "Li"}, {"family": "Ng"}]}, {"title": "C"}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ITEMS),
        json.dumps(ITEMS, indent=0),
        json.dumps({"items": ITEMS, "total": 2}),
        "\n".join(map(json.dumps, ITEMS)),
    ],
)
def test_layouts(text):
    reading = read_bytes(text.encode())
    assert ([e.record.title for e in reading.entries], reading.problems) == (["A {b", "C"], [])


def test_deep_nesting_costs_one_item():
    deep = "[" * 100_000 + "]" * 100_000
    reading = read_bytes(f'[{{"title": {deep}}}, {{"title": "Tea"}}]'.encode())
    assert (len(reading.entries), len(reading.problems)) == (1, 1)


KEYS = st.sampled_from(["title", "author", "issued", "date-parts", "family", "raw", "type", "DOI"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_item_gives_a_record_or_a_reason(item):
    with contextlib.suppress(ValueError):
        assert record_from_csl(item).type
