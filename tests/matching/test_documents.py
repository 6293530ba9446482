import pytest

from tests.matching.made_up import DOI, TITLE, article, doubted, grouped, pdf

OTHER = {"title": "Soil fungi in the decade after a forest fire", "authors": "Tanaka, Yui"}


@pytest.mark.parametrize("changes", [{}, {"title": "", "doi": DOI}, {"year": 2018}], ids=str)
def test_a_pdf_joins_by_title_or_doi(changes):
    assert grouped(article("a", doi=DOI), pdf("b", **changes)) == ["ab"]


@pytest.mark.parametrize(
    "path",
    [
        "files/12/Full Text.pdf",
        "./files/12/Full%20Text.pdf",
        "../zotero/files/12/full text.PDF",
        "/home/ada/Zotero/files/12/Full Text.pdf",
        "C:\\Users\\ada\\files\\12\\Full Text.pdf",
        "file:///C:/Users/ada/files/12/Full%20Text.pdf",
        "internal-pdf://12/Full Text.pdf",
    ],
)
def test_a_pdf_joins_by_attachment_path(path):
    record = article("a", file="zotero/export.bib", attachments=[path])
    ours = pdf("b", title="", file="zotero/files/12/Full Text.pdf")
    namesake = pdf("c", title="", file="zotero/files/13/Full Text.pdf")
    assert grouped(record, ours, namesake) == ["ab", "c"]


def test_a_file_name_alone_must_point_at_the_record():
    record = article("a", attachments=["/old/7/fulltext.pdf", "/old/7/Okafor - 2019.pdf"])
    vague = pdf("b", title="", file="new/fulltext.pdf")
    named = pdf("c", title="", file="new/Okafor - 2019.pdf")
    assert grouped(record, vague, named) == ["ac", "b"]
    assert doubted(record, vague, named) == ["ab"]


def test_a_file_that_two_works_attach_joins_neither():
    a = article("a", attachments=["c.pdf"])
    b = article("b", page="300-310", attachments=["c.pdf"], **OTHER)
    assert grouped(a, b, pdf("c", title="")) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "changes",
    [OTHER, {**OTHER, "doi": "10.5555/fungi"}, {"title": f"Retraction: {TITLE}"}],
    ids=str,
)
def test_an_attachment_that_is_another_work_is_doubtful(changes):
    records = article("a", doi=DOI, attachments=["b.pdf"]), pdf("b", **changes)
    assert (grouped(*records), doubted(*records)) == (["a", "b"], ["ab"])


def test_a_title_that_fits_two_works_joins_neither():
    later = article("b", year=2021, container_title="Mammal Notes", volume="4", page="7-19")
    assert grouped(article("a"), later, pdf("c")) == ["a", "b", "c"]
    assert doubted(article("a"), later, pdf("c")) == ["ac", "bc"]
    assert grouped(article("a"), later, pdf("c", year=2021)) == ["a", "bc"]


def test_a_shared_doi_with_an_unlike_title_is_doubtful():
    assert doubted(article("a", doi=DOI), pdf("b", doi=DOI, **OTHER)) == ["ab"]


def test_identical_documents_are_one_work_unless_their_dois_differ():
    assert grouped(pdf("a", title="", text="x"), pdf("b", title="", text="x")) == ["ab"]
    notices = (pdf(n, title="Retraction", text="x", doi=f"10.5555/{n}") for n in "ab")
    assert grouped(*notices) == ["a", "b"]


def test_two_documents_need_more_than_a_title():
    assert grouped(pdf("a"), pdf("b")) == ["a", "b"]
    assert grouped(pdf("a", authors="Okafor, A"), pdf("b", authors="Ada Okafor")) == ["ab"]
    assert grouped(pdf("a"), pdf("b"), article("c")) == ["abc"]
