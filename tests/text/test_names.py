import pytest
from hypothesis import given
from hypothesis import strategies as st

from litmake.records.csl import Name
from litmake.text.names import parse_name, parse_names


@pytest.mark.parametrize(
    ("text", "family", "given_names", "suffix"),
    [
        ("Smith JA", "Smith", "J. A.", ""),
        ("Smith J.A.", "Smith", "J.A.", ""),
        ("SMITH JA", "SMITH", "J. A.", ""),
        ("J. A. Smith", "Smith", "J. A.", ""),
        ("JA Smith", "Smith", "J. A.", ""),
        ("Dr. Jane Smith, PhD", "Smith", "Jane", ""),
        ("Smith II", "Smith", "I. I.", ""),
        ("Smith JA 3rd", "Smith", "J. A.", "3rd"),
        ("Smith, Jr., John", "Smith", "John", "Jr."),
        ("Smith, John, III", "Smith", "John", "III"),
        ("John Smith Jr.", "Smith", "John", "Jr."),
        ("Anna van der Berg", "van der Berg", "Anna", ""),
        ("Berg, Anna van der", "van der Berg", "Anna", ""),
        ("van der Berg A", "van der Berg", "A.", ""),
        ("Dos Santos H.B.", "Dos Santos", "H.B.", ""),
        ("Jalil N.-E.", "Jalil", "N.-E.", ""),
        ("Bin Li", "Li", "Bin", ""),
        ("Xiao Bin Li", "Li", "Xiao Bin", ""),
        ("Service, Ruth F.", "Service", "Ruth F.", ""),
        ("DUPONT Marie", "DUPONT", "Marie", ""),
        ("Иванов И.И.", "Иванов", "И.И.", ""),
        ("山田 太郎", "山田", "太郎", ""),
        ("王小明", "王小明", "", ""),
    ],
)
def test_a_person(text, family, given_names, suffix):
    assert parse_name(text) == Name(family=family, given=given_names, suffix=suffix)


@pytest.mark.parametrize(
    "text",
    [
        "World Health Organization",
        "Food and Drug Administration",
        "Centers for Disease Control and Prevention",
        "TEA Trial Investigators",
        "Example, Inc.",
    ],
)
def test_a_group_stays_whole(text):
    assert parse_names(text) == [parse_name(text)] == [Name(literal=text)]


@pytest.mark.parametrize(
    "text",
    [
        "Smith JA, van der Berg A, Li W.",
        "Smith, J. A., van der Berg, A., & Li, W.",
        "Smith, John; van der Berg, Anna; Li, Wei; ",
        "Smith, John and van der Berg, Anna and Li, Wei and others",
        "Smith, John, van der Berg, Anna, Li, Wei",
        "John Smith, Jr., Anna van der Berg, and Wei Li",
        "J. Smith, A. van der Berg, W. Li et al.",
        "Smith J. A.van der Berg A.Li W.",
        "Smith, J and van, der Berg A and Li, W",
        "J.Smith, A. van der Berg, W.Li",
        "John Smith|Anna van der Berg|Wei Li",
    ],
)
def test_a_list(text):
    assert [name.surname for name in parse_names(text)] == ["Smith", "van der Berg", "Li"]


@pytest.mark.parametrize("text", ["", "et al.", "[No author name available]", "Anonymous", ", ;"])
def test_nobody(text):
    assert parse_names(text) == []


@given(st.lists(st.sampled_from([*"Aa.,;- 王", "van", "Jr", " and ", "II", "Group"])).map("".join))
def test_every_name_in_a_list_has_a_surname(text):
    assert all(name.surname.strip() for name in parse_names(text))
