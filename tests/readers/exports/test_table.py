import pytest

from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError


def read(text):
    reading = read_bytes(text.encode())
    return [e.record for e in reading.entries], [problem.line for problem in reading.problems]


@pytest.mark.parametrize(
    "text",
    [
        "title;year\nTea;2019\n",
        "sep=;\nYear;Title\n2019.0;Tea\n",
        '"SEARCH QUERY","tea"\n-----\n\nTitle,Publication Year\nTea,="2019"\n,\n',
        "Title, Year, Notes\nTea, 2019\nNaps, 2020, good\nRest, 2021, bad\n",
        "Title\tYear\nTea\t2019\t\n",
    ],
)
def test_ordinary_tables(text):
    records, problems = read(text)
    assert (records[0].title, records[0].year, problems) == ("Tea", 2019, [])


def test_a_list_of_titles():
    records, _ = read('Title\nTea, sleep\n"Naps, too"\n')
    assert [record.title for record in records] == ["Tea, sleep", "Naps, too"]


def test_two_stray_quotation_marks_swallow_no_row():
    records, problems = read('id,title,year\n1,"Tea,2019\n2,Naps,2020\n3,Size 5",2021\n')
    assert ([record.title for record in records], problems) == (["Naps", 'Size 5"'], [2])


def test_cells_over_several_lines_and_undoubled_quotation_marks():
    records, problems = read('title,abstract\nTea,"One.\nTwo, three."\n"A "good" nap","Yes"\n')
    assert [(r.title, r.abstract, r.custom.line) for r in records] == [
        ("Tea", "One. Two, three.", 2),
        ('A "good" nap', "Yes", 4),
    ]
    assert problems == []


def test_web_of_science_does_not_quote():
    records, problems = read('PT\tTI\tAB\tPY\nJ\t"Tea\tgood"\t2019\t\nJ\t"Naps" too\t\t2020\t\n')
    assert ([record.title for record in records], problems) == (['"Tea', '"Naps" too'], [])


def test_a_row_that_lost_a_cell_is_reported():
    records, problems = read("title,author,year,journal\nTea,2019,Examples\nNaps,Li W,2020,Ex\n")
    assert (len(records), problems) == (1, [2])


def test_a_very_long_cell():
    records, _ = read('title,references\nTea,"' + "Li W, 2019; " * 20_000 + '"\n')
    assert records[0].title == "Tea"


def test_zotero_columns():
    [record], _ = read(
        "Key,Item Type,Title,Type,Extra,File Attachments\n"
        "007,thesis,Tea,PhD Thesis,PMID: 123,/a/b.pdf; /a/c.html\n"
    )
    assert (record.citation_key, record.pmid) == ("007", "123")
    assert (record.type, record.genre) == ("thesis", "PhD Thesis")
    assert record.custom.attachments == ["/a/b.pdf", "/a/c.html"]


def test_pubmed_citation_column():
    [record], _ = read('PMID,Title,Citation\n1,Tea,"J Ex. 2020 Feb;63(2):10-4. doi: 10.5555/a."\n')
    assert (record.volume, record.issue, record.page) == ("63", "2", "10-4")


def test_the_list_of_retractions_is_not_a_library():
    with pytest.raises(UnreadableError, match="Retraction Watch"):
        read("Title,OriginalPaperDOI,RetractionNature\nTea,10.5555/a,Retraction\n")


def test_scopus_rows_with_more_funding_texts_than_the_header():
    [record], _ = read("Title,Funding Text 1,PubMed ID,EID\nTea,a,b,c,123,2-s2.0-1\n")
    assert (record.pmid, record.citation_key) == ("123", "2-s2.0-1")
