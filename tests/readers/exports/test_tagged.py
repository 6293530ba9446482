import pytest

from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError


def records(text):
    return [entry.record for entry in read_bytes(text.encode()).entries]


def ris(*lines, kind="JOUR"):
    [record] = records("\n".join([f"TY  - {kind}", "TI  - Tea", *lines, "ER  - \n"]))
    return record


@pytest.mark.parametrize(
    "line",
    [
        "L3  - 10.5555/tea",
        "M3  - doi: 10.5555/TEA",
        "UR  - https://doi.org/10.5555%2Ftea",
        "L1  - https://example.org/doi/pdf/10.5555/tea?download=true",
        "DO  - 10.5555/\ntea",
    ],
)
def test_a_doi_wherever_a_database_puts_it(line):
    assert ris(line).doi == "10.5555/tea"


def test_a_link_to_a_database_page_is_not_the_works_doi():
    assert ris("UR  - https://example.org/central/doi/10.1002/central/CN-1/full").doi == ""


@pytest.mark.parametrize(
    ("lines", "pmid"),
    [
        (["DB  - Scopus", "C2  - 123"], "123"),
        (["DB  - Embase", "C5  - 123"], "123"),
        (["DP  - NLM", "AN  - 123", "C2  - 456"], "123"),
        (["C3  - PUBMED 123,EMBASE 456"], "123"),
        (["DB  - Embase", "AN  - 456"], ""),
        (["AN  - 456", "C2  - 456"], ""),
    ],
)
def test_only_a_pmid_is_taken_for_one(lines, pmid):
    assert ris(*lines).pmid == pmid


@pytest.mark.parametrize(
    ("kind", "lines", "expected"),
    [
        ("JOUR", ["T2  - medRxiv"], ("article", "")),
        ("JOUR", ["T2  - Corrosion"], ("article-journal", "")),
        ("JOUR", ["M3  - Conference Abstract"], ("paper-conference", "")),
        ("THES", ["M3  - PhD Thesis"], ("thesis", "PhD Thesis")),
        ("GEN", ["UR  - https://example.org"], ("webpage", "")),
        ("GEN", [], ("document", "")),
    ],
)
def test_types(kind, lines, expected):
    record = ris(*lines, kind=kind)
    assert (record.type, record.genre) == expected


def test_fields_are_plain_text():
    record = ris(
        "AB  - <p>Of 10<sup>5</sup> <i>cells</i> &amp; more,",
        "CI - wide, if a<b and c>d.</p>",
        "AB  - Copyright of Tea is the property of its maker.",
        "AU  - Example Tea Makers,",
        "L1  - files/1/tea.pdf",
    )
    assert record.abstract == "Of 10⁵ cells & more, CI - wide, if a<b and c>d."
    assert record.author[0].literal == "Example Tea Makers"
    assert record.custom.attachments == ["files/1/tea.pdf"]
    assert ris("N2  - [No abstract available]").abstract == ""


def test_counters_and_lost_first_or_last_lines_cost_no_record():
    reading = read_bytes(
        b"1.\nTY  - JOUR\nTI  - One\nER  -\nNL  - J Ex\n\nRecord #2 of 4\nProvider: Example\n"
        b"TY  - JOUR\nTI  - Two\nTY  - JOUR\nTI  - Three\nER  -\nTI  - Four\nER  -\n"
    )
    found = [(e.record.title, e.record.custom.line) for e in reading.entries]
    assert found == [("One", 2), ("Two", 9), ("Three", 11), ("Four", 14)]
    assert reading.problems == []


def test_stray_text_and_nameless_records_are_reported():
    reading = read_bytes(b"TY  - JOUR\nTI  - A\nER  -\nlost words\nTY  - JOUR\nPY  - 2020\nER  -\n")
    assert [problem.line for problem in reading.problems] == [4, 5]


def test_a_file_with_no_usable_record_says_why():
    with pytest.raises(UnreadableError, match="line 1: the record has no title"):
        records("TY  - JOUR\nPY  - 2020\nER  -\n")


def test_pubmed_marks():
    work, notice, doubted, corrected = records(
        "PMID- 1\nTI  - A\nPT  - Retracted Publication\nRIN - Ex. 2020. doi: 10.5555/n.\n\n"
        "PMID- 2\nTI  - B\nROF - Ex. 2019. doi: 10.5555/\n      a. PMID: 1\n\n"
        "PMID- 3\nTI  - C\nECI - Ex. 2020\n\nPMID- 4\nTI  - D\nEIN - Ex. 2020\n"
    )
    assert (work.custom.marks, work.custom.about_dois, work.doi) == (["retracted"], [], "")
    assert (notice.custom.marks, notice.custom.about_dois) == (["notice"], ["10.5555/a"])
    assert (doubted.custom.marks, corrected.custom.marks) == (["concern"], [])


def test_pubmed_books_preprints_and_groups():
    chapter, preprint = records(
        "PMID- 1\nTI  - Tea\nBTI - Drinks\nCN  - Tea Makers\nAU  - Li W\n\n"
        "PMID- 2\nTI  - Naps\nPT  - Journal Article\nPT  - Preprint\nUIN - Ex. doi: 10.5555/v.\n"
    )
    assert (chapter.type, chapter.container_title) == ("chapter", "Drinks")
    assert [name.surname for name in chapter.author] == ["Tea Makers", "Li"]
    assert (preprint.type, preprint.custom.version_dois) == ("article", ["10.5555/v"])


def test_endnote_tags_without_a_type_line():
    found = records("%A Li, W\n%T One\n%D 2019\n\n%A Ng, K\n%A Oh, S\n%T Two\n")
    assert [(r.title, len(r.author)) for r in found] == [("One", 1), ("Two", 2)]
