import textwrap

import pytest

from tests.readers.documents.reading import FILLER, read_one, texts

PARAGRAPH = (3 * FILLER + "Yield rose by 12.5% (p < 0.05).").strip()
TOP = ["Mulch and soil water", "Ada van der Berg and Chidi Okafor", "2019", "doi:10.5555/a.1"]
SECTIONS = ["Abstract", "1. Introduction", "2. Methods", "3. Results", "4. Discussion"]
PARTS = [*TOP, *(x for name in SECTIONS for x in (name, PARAGRAPH)), "References", "Lee. Straw."]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [72, 10_000])
def test_any_way_of_breaking_lines_gives_the_same_paper(between, width):
    record, paper = read_one(between.join(textwrap.fill(part, width) for part in PARTS))
    assert (record.title, record.first_author) == (TOP[0], "van der Berg")
    assert (record.year, record.doi, record.abstract) == (2019, "10.5555/a.1", PARAGRAPH)
    assert [(p.section, p.text) for p in paper.passages if p.section] == [
        (name, PARAGRAPH) for name in SECTIONS
    ]


def test_labelled_lines_are_metadata():
    record, _ = read_one(f"Title: Mulch\nAuthors: Berg, A.; Lee, B.\nYear: 2019\n\n{PARAGRAPH}")
    assert (record.title, record.first_author, record.year) == ("Mulch", "Berg", 2019)


def test_nothing_is_guessed_from_running_text():
    record, _ = read_one(f"In 2019 we followed doi:10.5555/other.1 closely.\n\n{PARAGRAPH}")
    assert (record.title, record.author, record.year, record.doi) == ("", [], None, "")


def test_a_structured_abstract_is_not_full_text():
    names = ("Background", "Methods", "Results", "Conclusions")
    _, paper = read_one("Mulch and water\n\n" + "".join(f"{n}\n{FILLER}\n\n" for n in names))
    assert paper.body_sections == 0


def test_text_after_an_abstract_is_not_all_abstract():
    record, paper = read_one(f"Mulch\n\nAbstract: {PARAGRAPH}\n\n" + f"{30 * FILLER}\n\n" * 4)
    assert (record.abstract, paper.body_sections) == (PARAGRAPH, 3)


def test_prose_that_cites_is_kept():
    cites = "Lee et al. (2001, pp. 30-41) found in Group A, as Kim (2003) did, that it works."
    assert texts(f"{cites}\n\n" * 4) == [cites] * 4
