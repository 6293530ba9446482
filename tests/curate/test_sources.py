import pytest

from tests.support.reviews import Review


@pytest.mark.parametrize(
    ("front", "kind", "tier"),
    [
        ({"pmid": "123"}, "ACADEMIC", 1),
        ({}, "ACADEMIC", 2),
        ({"type": "paper-conference", "journal": "Proceedings of ICML"}, "ACADEMIC", 1),
        ({"type": "paper-conference", "journal": "Growers' Day"}, "ACADEMIC", 2),
        ({"type": "thesis", "genre": "PhD thesis"}, "ACADEMIC", 1),
        ({"type": "article", "journal": "bioRxiv", "pmid": "123"}, "ACADEMIC", 2),
        ({"type": "post-weblog"}, "PRACTITIONER", 3),
        ({"type": "webpage"}, "OTHER", 3),
    ],
)
def test_type_and_tier(tmp_path, front, kind, tier):
    review = Review(tmp_path)
    review.add("Abara", **front)
    standing = review.standings()["abara"]
    assert (standing["type"], standing["tier"]) == (kind, tier)


def test_each_exclusion_has_its_cause(tmp_path):
    excluded = {"authors": ["A. Bielski"], "dois": ["https://doi.org/10.5555/CASTELL"]}
    review = Review(tmp_path, constraints={"time_period": "since 2015", "excluded": excluded})
    review.add_agreeing()
    review.add("Dunmore", year=2009)
    review.add("Eze", url="https://en.wikipedia.org/wiki/Mulch")
    review.add("Farrow", year=None)
    review.add("Gallo", "Weeds were fewer with mulch than in the control plots (p = 0.01).")
    assert {name: standing["exclusion"] for name, standing in review.standings().items()} == {
        "abara": None,
        "bielski": "constraint",
        "castell": "constraint",
        "dunmore": "constraint",
        "eze": "constraint",
        "farrow": "metadata",
        "gallo": "no_unit",
    }


def test_the_cure_on_screen_for_missing_metadata_works(tmp_path, capsys):
    review = Review(tmp_path)
    review.add("Abara", authors=None, year=None)
    review.standings()
    said = capsys.readouterr().err
    assert "Left out abara.md" in said
    key = said.partition('sources: {"')[2].partition('"')[0]
    review.spec["sources"] = {key: {"metadata": {"author": "Abara, Ada", "year": 2019}}}
    assert review.standings()["abara"]["status"] == "included"
    assert review.json("sources.json")[0]["id"].startswith("abara2019-")


def test_the_users_decisions_win(tmp_path, capsys):
    decided = {
        "10.5555/abara": "exclude",
        "library/bielski.md": {"include": True, "tier": 1},
        "missing.pdf": "include",
    }
    review = Review(tmp_path, sources=decided, constraints={"time_period": "since 2015"})
    review.add("Abara")
    review.add("Bielski", "Nothing was measured.", year=1999, title="Straw")
    standings = review.standings()
    assert standings["abara"]["exclusion"] == "user"
    assert (standings["bielski"]["units"], standings["bielski"]["tier"]) == (["yield"], 1)
    assert "missing.pdf, which matches nothing" in capsys.readouterr().err


def test_the_spec_joins_and_parts_records(tmp_path):
    review = Review(tmp_path)
    review.add("Abara", title="Mulch for beans in the highlands")
    review.add("Copy", title="Mulch for beans in the highlands", authors=["Abara, A."], doi=None)
    review.add("Castell")
    assert review.standings()["copy"]["files"] == ["abara.md", "copy.md"]
    [merge] = review.json("logs/dedup_log.json")["merges"]
    assert (merge["canonical_key"], merge["dropped"][0]["source_file"]) == (
        "doi:10.5555/abara",
        "copy.md",
    )
    review.spec["sources"] = {"copy.md": {"different_from": "abara.md", "same_as": "castell.md"}}
    assert review.standings()["copy"]["files"] == ["castell.md", "copy.md"]


def test_reviews_and_pooled_analyses_are_labelled(tmp_path):
    review = Review(tmp_path)
    review.add("Abara", title="Mulch and yield: a meta-analysis")
    review.add("Bielski", methods="Data were pooled from four experiments.")
    review.add("Castell", methods="An earlier meta-analysis set our sample size.")
    pooled = {name: standing["pooled"] for name, standing in review.standings().items()}
    assert pooled == {"abara": True, "bielski": True, "castell": False}


def test_an_author_can_be_excluded_as_papers_cite_them(tmp_path):
    review = Review(tmp_path, constraints={"excluded": {"authors": ["Abara et al."]}})
    review.add("Abara")
    assert review.standings()["abara"]["exclusion"] == "constraint"
