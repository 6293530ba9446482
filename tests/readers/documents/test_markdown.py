import pytest

from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError
from tests.readers.documents.reading import FILLER, read_one, texts

BODY = """
# Mulch and soil water

## Abstract
Mulch kept the soil wet.

## Methods
### Plots
We used forty plots.

## Results
Yield rose.

Table 1. Yields

| Arm | Yield |
|---|---|
| Mulch | **4.2** |

## Discussion
- It works.
- It is cheap.

## References
1. Lee A. Straw on clay.
"""


def with_front(front, body=BODY):
    return f"---\n{front}\n---\n{body}"


@pytest.mark.parametrize(
    "front",
    [
        "title: Mulch\nauthors: Ada van der Berg; Okafor, Chidi\nyear: 2019\njournal: Soils\n"
        "doi: https://doi.org/10.5555/A.1\nid: 007",
        "Title: Mulch\nauthor: [{family: van der Berg, given: Ada}, {name: Chidi Okafor}]\n"
        "issued: {date-parts: [[2019, 5]]}\ncontainer_title: Soils\nDOI: 10.5555/a.1\n"
        "citation-key: '007'",
    ],
)
def test_plain_and_csl_keys_give_the_same_record(front):
    record, _ = read_one(with_front(front))
    assert (record.title, record.year, record.doi) == ("Mulch", 2019, "10.5555/a.1")
    assert (record.container_title, record.citation_key) == ("Soils", "007")
    assert [name.family for name in record.author] == ["van der Berg", "Okafor"]


def test_retraction_and_versions():
    record, _ = read_one(with_front("retracted: true\npreprint_of: doi:10.5555/B.2"))
    assert (record.custom.marks, record.custom.version_dois) == (["retracted"], ["10.5555/b.2"])
    assert record.type == "article"
    assert read_one(with_front("retracted: no"))[0].custom.marks == []


def test_sections_lists_and_tables_without_the_references():
    record, paper = read_one(BODY)
    assert (record.title, record.abstract) == ("Mulch and soil water", "Mulch kept the soil wet.")
    assert [(p.part, p.section, p.text) for p in paper.passages if p.kind == "text"][1:] == [
        ("methods", "Methods > Plots", "We used forty plots."),
        ("results", "Results", "Yield rose."),
        ("discussion", "Discussion", "It works."),
        ("discussion", "Discussion", "It is cheap."),
    ]
    (row,) = (p for p in paper.passages if p.kind == "row")
    assert (row.text, row.headers, row.table) == (
        "Mulch | 4.2",
        ["Arm", "Yield"],
        "Table 1. Yields",
    )


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("*p* < 0.05 and p <0.01, so x > 3", "p < 0.05 and p <0.01, so x > 3"),
        ("where a<b and c>d in 2*3*4 m", "where a<b and c>d in 2*3*4 m"),
        ("10^6^ or 10<sup>-3</sup> of CO<sub>2</sub>", "10⁶ or 10⁻³ of CO2"),
        ("by 12[^1] in [plots](http://x) ![a](b.png)`n_1`", "by 12 in plots n_1"),
        ("-3.5 was the\nchange &amp; \\*more", "-3.5 was the change & *more"),
    ],
)
def test_inline_markup_goes_and_numbers_stay(written, read):
    assert texts(with_front("title: T", written)) == [read]


@pytest.mark.parametrize(
    "source",
    [
        with_front("title: T\nabstract: Mulch works.", ""),
        with_front("title: T", "## Abstract\n### Methods\nA.\n### Results\nB.\n### Conclusion\nC."),
        with_front("title: T", "## Abstract\n## Methods\nA.\n## Results\nB.\n## Conclusion\nC."),
    ],
)
def test_an_abstract_alone_is_not_full_text(source):
    record, paper = read_one(source)
    assert paper.body_sections == 0
    assert record.abstract == " ".join(p.text for p in paper.passages) != ""


def test_no_break_spaces_from_a_word_processor_change_nothing():
    assert read_one(BODY.replace(" ", "\xa0")) == read_one(BODY)


def test_keywords_end_the_abstract():
    record, _ = read_one(BODY.replace("wet.", "wet.\n\n**Keywords:** mulch; soil"))
    assert (record.abstract, record.keyword) == ("Mulch kept the soil wet.", "mulch; soil")


def test_a_long_text_with_no_headings_is_full_text():
    assert read_one(with_front("title: T", f"{10 * FILLER}\n\n" * 9))[1].body_sections == 3


def test_a_doi_or_date_that_is_none_is_reported():
    reading = read_bytes(with_front("doi: pending\nyear: soon").encode())
    assert [p.reason.split()[3] for p in reading.problems] == ["DOI", "date"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (with_front("year: 2019\ntitle: Mulch: a trial"), "line 3.*quotation marks"),
        ("---\ntitle: Mulch\n" + BODY.replace("|---|---|", ""), "never ends"),
        (with_front("retracted: perhaps"), "true or false"),
        (with_front("title: {a: b}"), "title must be text"),
        (with_front("title: T", ">" * 500 + " deep"), "nest 40 deep"),
    ],
)
def test_bad_input_is_refused_with_the_cause(source, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_bytes(source.encode())
