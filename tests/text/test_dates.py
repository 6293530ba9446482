import pytest

from litmake.text.dates import parse_date


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("2024///", [2024]),
        ("2024/04/03/", [2024, 4, 3]),
        ("2024-04-03T10:00:00Z", [2024, 4, 3]),
        ("20240403", [2024, 4, 3]),
        ("2024 Apr 3", [2024, 4, 3]),
        ("3 April 2024", [2024, 4, 3]),
        ("2024 Nov-Dec", [2024, 11]),
        ("2024 Spring", [2024]),
        ("2019-2020", [2019]),
        ("2019-20", [2019]),
        ("2,024", [2024]),
        ("24/11/2021", [2021, 11, 24]),
        ("11/24/2021", [2021, 11, 24]),
        ("03/04/2020", [2020]),
    ],
)
def test_only_what_is_certain_is_kept(text, parts):
    assert parse_date(text).date_parts == [parts]


@pytest.mark.parametrize("text", ["", "in press", "Apr 3", "45123"])
def test_no_year_is_no_date(text):
    assert parse_date(text) is None
