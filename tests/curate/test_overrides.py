import pytest

from litmake.records.errors import InputError
from tests.support.reviews import Review

ABARA = "TY  - JOUR\nTI  - Mulch for onions on wet peat\nAU  - Abara, A.\nPY  - 2020\nER  - \n"
OTHER = "TY  - JOUR\nTI  - Straw under vines\nAU  - Dunmore, D.\nPY  - 2018\nER  - \n"


def stored_under_one_name(tmp_path, **spec) -> Review:
    review = Review(tmp_path, **spec)
    review.add_agreeing()
    places = {"abara": "paper.md", "bielski": "zot/1/paper.md", "castell": "zot/2/paper.md"}
    for author, place in places.items():
        review.write(f"library/{place}", review.text(f"library/{author}.md"))
        (review.folder / f"library/{author}.md").unlink()
    return review


@pytest.mark.parametrize(
    ("key", "authors"),
    [
        ("paper.md", ["Abara"]),
        ("zot/1/paper.md", ["Bielski"]),
        ("library/zot/1/paper.md", ["Bielski"]),
        ("2/paper.md", ["Castell"]),
    ],
)
def test_a_key_names_one_of_the_files_that_share_a_name(tmp_path, key, authors):
    review = stored_under_one_name(tmp_path, sources={key: "exclude"})
    sources = review.run_until("curate.sources").json("sources.json")
    assert [s["author"][0]["family"] for s in sources if s["custom"]["exclusion"]] == authors


def test_a_key_that_fits_several_works_or_none_changes_nothing(tmp_path, capsys):
    review = stored_under_one_name(tmp_path, sources={"zot/9/paper.md": "exclude"})
    (review.folder / "library/paper.md").unlink()
    assert review.standings()["paper"]["status"] == "included"
    assert "zot/9/paper.md, which matches nothing" in capsys.readouterr().err
    review.spec["sources"] = {"paper.md": "exclude"}
    with pytest.raises(InputError, match=r"fits different works: zot/1/paper\.md"):
        review.standings()


def test_one_name_in_two_library_folders_is_not_guessed_at(tmp_path):
    folders = ["library/zot/2", "library/zot/1"]
    sources = {"library/zot/1/paper.md": "exclude"}
    review = stored_under_one_name(tmp_path, library=folders, sources=sources)
    with pytest.raises(InputError, match="fits different works"):
        review.standings()


@pytest.mark.parametrize(
    ("key", "metadata", "said"),
    [
        ("search.ris#1", {"autor": "Abara"}, "`autor: Abara` cannot be read"),
        ("search.ris#1", {"year": "soon"}, "`year: soon` cannot be read"),
        ("search.ris", {"title": "Mulch"}, "would give 2 records one title"),
    ],
)
def test_a_correction_that_cannot_be_meant_is_refused(tmp_path, key, metadata, said):
    review = Review(tmp_path, sources={key: {"metadata": metadata}})
    review.write("library/search.ris", ABARA + OTHER)
    with pytest.raises(InputError, match=said):
        review.standings()


def test_a_correction_of_a_paper_outweighs_the_record_that_it_joins(tmp_path):
    review = Review(tmp_path, sources={"abara.md": {"volume": 7}})
    review.add("Abara", journal=None, doi=None, full=False)
    fuller = "DO  - 10.5555/abara\nJO  - Invented Agronomy\nVL  - 7a\nER  - "
    review.write("library/search.ris", ABARA.replace("ER  - ", fuller))
    review.spec["sources"]["abara.md"]["same_as"] = "search.ris"
    [source] = review.run_until("curate.sources").json("sources.json")
    assert source["volume"] == "7"


def test_a_corrected_title_does_not_undo_a_retraction(tmp_path):
    review = Review(tmp_path, sources={"abara.md": {"title": "Mulch for kale"}})
    review.add("Abara", title="RETRACTED: Mulch for kale")
    assert review.standings()["abara"]["exclusion"] == "retracted"
