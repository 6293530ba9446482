import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litmake.matching.blocking import candidate_pairs
from litmake.matching.citations import read_citation
from litmake.matching.works import Matching, find_works
from litmake.records.errors import InputError
from tests.matching.made_up import DOI, NOWHERE, TITLE, article, doubted, grouped, pdf, preprint
from tests.support.data import DATA, needs_data

FUNGI = {"title": "Soil fungi after a forest fire", "authors": "Tanaka, Yui", "page": "300-310"}


def test_no_records():
    assert find_works([]) == Matching([], [])


def test_a_thin_record_does_not_link_two_works():
    assert len(grouped(article("a"), article("b", page=""), article("c", page="410-419"))) == 2


def test_a_join_wins_and_each_side_keeps_its_duplicates():
    records = article("a"), article("b"), article("c", **FUNGI), article("d", **FUNGI)
    (work,) = find_works(records, join=[("c", "b")]).works
    assert work.reasons["c"] == "joined by the user"


def test_a_split_holds_against_a_third_copy_and_is_not_asked_again():
    records = [article(name) for name in "abc"]
    assert grouped(*records, split=[("c", "a")]) == ["ab", "c"]
    assert doubted(*records, split=[("c", "a")]) == []


def test_a_join_and_a_split_both_hold_against_the_rules():
    records = article("a"), article("b"), article("c", **FUNGI)
    assert grouped(*records, join=[("a", "c")], split=[("b", "c")]) == ["ac", "b"]


def test_decisions_that_contradict_each_other_are_shown():
    decisions = {"join": [("a", "b")], "split": [("a", "b")]}
    assert doubted(article("a"), article("b"), **decisions) == ["ab"]


def test_a_decision_about_an_unknown_record_is_refused():
    with pytest.raises(InputError, match="'z'"):
        find_works([article("a")], join=[("a", "z")])


@pytest.mark.parametrize("shared", [{}, {"doi": DOI}])
def test_a_crowd_under_one_title_is_compared_sparingly_and_still_matched(shared):
    records = [
        article(f"{copy}{n}", f"{'abcdefghij'[n % 10] * 6}, A", volume=str(n), year=1000 + n)
        for n in range(300)
        for copy in "ab"
    ]
    citations = [read_citation(record.model_copy(update=shared)) for record in records]
    assert len(candidate_pairs(citations)) < 10 * len(records)
    assert [len(work.members) for work in find_works(records).works] == [2] * 300


FIELDS = st.fixed_dictionaries(
    {},
    optional={
        "title": st.sampled_from(["", f"Erratum: {TITLE}", f"{TITLE}: part 2"]) | st.text(),
        "doi": st.sampled_from([DOI, "10.5555/other"]),
        "year": st.sampled_from([0, 2018, 2021]),
        "page": st.sampled_from(["", "221", "410-419"]) | st.text(),
        "container_title": st.text(),
        "attachments": st.lists(st.sampled_from(["0.pdf", "x/1.pdf"]) | st.text(), max_size=2),
    },
)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from([article, pdf, preprint]), FIELDS), max_size=7), st.data()
)
def test_each_record_is_in_one_work_whatever_the_order(drafts, data):
    records = [make(str(n), **fields) for n, (make, fields) in enumerate(drafts)]
    matching = find_works(records)
    assert find_works(data.draw(st.permutations(records))) == matching
    members = [member for work in matching.works for member in work.members]
    assert sorted(members, key=lambda record: record.id) == records
    for work in matching.works:
        assert list(work.reasons) == [member.id for member in work.members[1:]]


def test_huge_fields_are_cut_before_they_are_compared():
    huge = {"title": "[a] (" * 100_000, "container_title": "a: (" * 100_000, "doi": DOI}
    assert grouped(article("a", **NOWHERE | huge), article("b", **NOWHERE | huge)) == ["ab"]


@needs_data
def test_a_real_search():
    with (DATA / "dedup" / "diabetes.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    records = [
        article(
            name, row["author"], int(row["year"]), title=row["title"], doi=row["doi"],
            container_title=row["journal"], volume=row["volume"], issue=row["number"],
            page=row["pages"],
        )
        for name, row in rows.items()
    ]  # fmt: skip
    works = find_works(records).works
    assert all(len({rows[m.id]["cluster"] for m in work.members}) == 1 for work in works)
    assert len(works) <= len({row["cluster"] for row in rows.values()}) + 10
