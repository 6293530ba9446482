import pytest

from tests.support.reviews import Review

HEADER = "Title,RetractionDate,RetractionDOI,OriginalPaperDOI,RetractionNature,Reason\n"


def listed(tmp_path, *rows) -> Review:
    review = Review(tmp_path, retractions="watch.csv")
    review.write("watch.csv", HEADER + "\n".join(rows) + "\n")
    return review


@pytest.mark.parametrize(
    ("natures", "expected"),
    [
        (["Retraction"], "retracted"),
        (["Correction"], "clean"),
        (["Expression of concern"], "concern"),
        (["Expression of concern", "Retraction"], "retracted"),
        (["Retraction", "Reinstatement"], "clean"),
        (["Reinstatement", "Retraction"], "retracted"),
    ],
)
def test_the_notices_about_a_work_decide_its_standing(tmp_path, natures, expected):
    rows = [
        f"T,1/2/{2021 + n} 0:00,10.5555/n,10.5555/ABARA,{kind},Why"
        for n, kind in enumerate(natures)
    ]
    review = listed(tmp_path, *rows)
    review.add("Abara")
    standing = review.standings()["abara"]
    assert standing["retraction"] == expected
    assert (standing["status"] == "excluded") == (expected == "retracted")


def test_a_retraction_reaches_every_version_and_beats_the_user(tmp_path):
    review = listed(tmp_path, "T,3/14/2024 0:00,10.5555/notice,10.5555/abara,Retraction,Fraud")
    review.spec["sources"] = {"draft.md": "include"}
    review.add("Draft", preprint_of="10.5555/abara")
    assert review.standings()["draft"]["exclusion"] == "retracted"
    [flag] = review.json("logs/retraction_flags.json")["retractions_found"]
    assert (flag["retraction_notice_doi"], flag["retraction_date"]) == (
        "10.5555/notice",
        "2024-03-14",
    )


def test_own_marks_count_without_a_list_and_the_rest_is_unchecked(tmp_path):
    review = Review(tmp_path)
    review.add("Abara", title="RETRACTED: Mulch for beans")
    review.add("Bielski", retracted=True)
    review.add("Castell", title="Retraction: Mulch for peas")
    review.add("Dunmore", title="Retraction of roots under mulch")
    found = {name: (s["exclusion"], s["retraction"]) for name, s in review.standings().items()}
    assert found == {
        "abara": ("retracted", "retracted"),
        "bielski": ("retracted", "retracted"),
        "castell": ("notice", "unchecked"),
        "dunmore": (None, "unchecked"),
    }


def test_a_work_without_a_doi_is_looked_up_by_its_title(tmp_path):
    title = "Mulch triples the yield of every crop on every soil"
    review = listed(tmp_path, f"{title.upper()},1/2/2021 0:00,,unavailable,Retraction,Why")
    review.add("Abara", title=title, doi=None)
    assert review.standings()["abara"]["retraction"] == "retracted"


def test_a_concern_is_shown_wherever_the_source_is_cited(tmp_path):
    review = listed(tmp_path, "T,1/2/2021 0:00,,10.5555/abara,Expression of concern,Why")
    review.add_agreeing()
    answer = review.report().partition("## Answer")[2].partition("|")[0]
    assert "[1–3] (expression of concern: [1])" in answer


def test_without_a_list_the_report_says_not_checked(tmp_path):
    review = Review(tmp_path)
    review.add_agreeing()
    assert "Gate C (retraction): NOT CHECKED" in review.report()


KALE = "Mulch for kale on high moors"


@pytest.mark.parametrize(
    ("notice", "year", "expected"),
    [
        (f"Retraction Note: {KALE}", 2022, "retracted"),
        (f"RETRACTION: {KALE} (Retraction of Vol 3, Pg 5, 2020)", 2022, "retracted"),
        (f"Retraction notice to “{KALE}” [Inv. Agron. 3 (2020) 5]", 2022, "retracted"),
        (f"Retraction: {KALE}", 2018, "unchecked"),
        (f"Retraction: {KALE}: part II", 2022, "unchecked"),
    ],
)
def test_a_notice_that_gives_only_a_title_retracts_its_work(tmp_path, notice, year, expected):
    review = Review(tmp_path)
    review.add("Abara", title=KALE)
    review.add("Editors", title=notice, year=year)
    assert review.standings()["abara"]["retraction"] == expected


def test_a_note_at_the_end_of_a_title_marks_a_retraction(tmp_path):
    review = Review(tmp_path)
    review.add("Abara", title=f"{KALE} (Retracted article. See vol. 4, pg. 9, 2021)")
    review.add("Bielski", title="Mulch in retracted articles: a survey")
    standings = review.standings()
    assert [standings[n]["retraction"] for n in ("abara", "bielski")] == ["retracted", "unchecked"]
