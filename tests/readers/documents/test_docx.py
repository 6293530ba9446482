import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litmake.readers.documents.docx import MAX_UNPACKED_BYTES
from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError
from tests.readers.documents.reading import FILLER, assert_read_or_refused, read_one, texts

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
STYLES = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'


def docx(body):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, inner in (("document", f"<w:body>{body}</w:body>"), ("styles", STYLES)):
            xml = f"<w:{name} {W}>{inner}</w:{name}>"
            archive.writestr(zipfile.ZipInfo(f"word/{name}.xml"), xml, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(text)}</w:p>'


def manuscript(style):
    names = ("Abstract", "Methods", "Results", "Discussion", "References")
    sections = (paragraph(name, style) + paragraph(FILLER) for name in names)
    return (
        paragraph("Mulch and water", "Title")
        + paragraph("Ada Berg, Chidi Okafor")
        + "".join(sections)
    )


@pytest.mark.parametrize("style", ["berschrift1", ""])
def test_headings_are_found_by_style_or_by_their_words(style):
    record, paper = read_one(docx(manuscript(style)))
    assert (record.title, record.first_author) == ("Mulch and water", "Berg")
    assert [p.section for p in paper.passages if p.section] == [
        "Abstract",
        "Methods",
        "Results",
        "Discussion",
    ]


def test_changes_are_accepted_and_signs_survive():
    runs = [
        run("It was "), f"<w:del>{run('not ')}</w:del>", '<w:r><w:sym w:char="F02D"/></w:r>',
        f"<w:ins>{run('4')}</w:ins>", run(" in 10"), run("6", '<w:vertAlign w:val="superscript"/>'),
        "<w:r><w:instrText>ADDIN CITE</w:instrText></w:r>", run("."),
    ]  # fmt: skip
    assert texts(docx(f"<w:p>{''.join(runs)}</w:p>")) == ["It was −4 in 10⁶."]


def test_a_table_after_the_references_is_kept_with_its_merged_cells():
    def cell(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"

    rows = (
        cell("Arm") + cell("Yield"),
        cell("Mulch", '<w:vMerge w:val="restart"/>') + cell("4.2"),
        cell("", "<w:vMerge/>") + cell("4.4"),
    )
    table = f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    _, paper = read_one(docx(manuscript("") + paragraph("Table 1. Yields") + table))
    assert [(p.cells, p.headers) for p in paper.passages if p.kind == "row"] == [
        (["Mulch", "4.2"], ["Arm", "Yield"]),
        (["Mulch", "4.4"], ["Arm", "Yield"]),
    ]


def test_a_file_that_unpacks_to_too_much_is_refused():
    with pytest.raises(UnreadableError, match="unpacks to over 50 MB"):
        read_bytes(docx(" " * MAX_UNPACKED_BYTES))


def test_a_file_cut_short_is_refused():
    with pytest.raises(UnreadableError, match="damaged"):
        read_bytes(docx(manuscript(""))[:-40])


@given(st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), max_size=4))
def test_a_damaged_file_is_read_or_refused(changes):
    data = bytearray(docx(manuscript("")))
    for place, byte in changes:
        data[place % len(data)] = byte
    assert_read_or_refused(bytes(data))
