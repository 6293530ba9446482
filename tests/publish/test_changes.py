"""`synthesis/changes.md`, and what counts as the last finished build."""

import pytest

from litmake.publish.changes.history import begin_history
from litmake.records.errors import ArtifactError, BlockedError
from litmake.store import layout
from tests.support.online import OnlineReview, three_trials, trial
from tests.support.reviews import Review
from tests.support.services_server import ServicesServer

STEP = "publish.changes.update"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    review = Review(tmp_path_factory.mktemp("changes"), formats=[])
    review.add_agreeing()
    review.add("Nakano", "null")
    return review.run_until(STEP)


@pytest.fixture
def review(first, tmp_path):
    copy = Review(first.copy(tmp_path).folder.parent, **first.spec)
    copy._papers = 4
    return copy


def changes(review) -> str:
    return review.run_until(STEP).text(layout.CHANGES)


def decide(review, author, decision):
    findings = review.json("topics/yield/findings.json")["findings"]
    [finding] = [f["id"] for f in findings if f["id"].startswith(author)]
    return f"- {{what: {finding}, decision: {decision}}}\n"


def test_a_rebuild_with_the_same_evidence_keeps_the_account_and_a_new_date_ends_it(review):
    review.add("Dunmore")
    account = changes(review)
    assert "Since then: 1 source added; 1 claim held, with changed evidence." in account
    assert "**Still HIGH.**" in account

    review.spec["user_context"] = {"use_case": "Teach students"}
    assert changes(review) == account

    review.spec["as_of"] = "today"
    assert "as of 2025-01-01. Since then: no source and no claim changed." in changes(review)


def test_a_build_that_did_not_finish_is_not_compared_with(review):
    review.add("Dunmore", "lower")
    review.run_until("publish.deliverable")
    review.add("Eberle")
    review.write("edits/yield.md", "Mulch raised yield by 99% [@nobody].")
    with pytest.raises(BlockedError):
        review.run_until(STEP)
    (review.folder / "edits/yield.md").unlink()
    assert "2 sources added; 1 claim moved" in changes(review)


def test_a_run_with_no_history_is_compared_with_its_last_report(review):
    (review.folder / layout.EDITIONS).unlink()
    begin_history(review.folder)
    (review.folder / "library/abara.md").unlink()
    account = changes(review)
    assert "It is no longer in the library or among the search results." in account
    assert "**From HIGH to LOW.**" in account
    assert "Abara 2020 (higher) is no longer included." in account


def test_the_users_decisions_are_given_as_the_cause(review):
    lines = [decide(review, "abara", "drop"), *(decide(review, a, "decrease") for a in "bc")]
    review.write(layout.DECISIONS, f"decisions:\n{''.join(lines)}")
    account = changes(review)
    assert "**From HIGH to LOW and from higher to lower.**" in account
    assert "Abara 2020 (higher) was dropped by the user." in account
    assert "Castell 2020 was corrected by the user to lower (it was higher)." in account


def test_claims_come_and_go_and_a_title_stays_text(review):
    review.add("Dunmore", "compost", title="Mulch <b>or</b> [compost](x) on loam")
    account = changes(review)
    assert "## Claims added\n\n- **LOW.** Mulch led to lower yield than compost" in account
    assert r"\[compost\](x)" in account

    review.spec["sources"] = {"dunmore.md": {"include": False}}
    account = changes(review)
    assert "## Claims no longer made\n\n- **Was LOW.**" in account
    assert "1 source no longer included" in account


def test_a_journal_version_takes_its_preprints_place(tmp_path):
    review = Review(tmp_path, formats=[])
    review.add_agreeing()
    title = "Straw mulch and the yield of winter leeks on heavy soil"
    review.add("Dunmore", title=title, doi="10.1101/2020.01.01.1", journal="bioRxiv")
    review.run_until(STEP)
    preprint = review.text("library/dunmore.md")
    published = preprint.replace("10.1101/2020.01.01.1", "10.5555/leeks").replace("2020", "2021")
    review.write("library/published.md", published.replace("bioRxiv", "Invented Agronomy"))
    account = changes(review)
    assert "stands for the version cited as Dunmore 2020" in account
    assert ("added" in account, "no longer" in account) == (False, False)


def test_a_damaged_history_is_named_and_kept(review):
    review.write(layout.EDITIONS, "{")
    with pytest.raises(ArtifactError, match=r"editions\.json is not whole.*delete it"):
        review.run_until(STEP)
    assert review.text(layout.EDITIONS) == "{"


def test_a_source_that_the_searches_no_longer_return_is_kept_and_still_checked(tmp_path):
    works = [*three_trials(), trial("Dunmore"), trial("Eberle")]
    with ServicesServer(works) as server:
        review = OnlineReview(tmp_path, server, formats=[]).run_until(STEP)
        for work in works[3:]:
            work.words = " "
        works[0].citations, before = 7, review.json(layout.EDITION)["records_found"]
        works[4].updates = ["retraction"]
        review.spec["as_of"] = "2025-02-01"
        account = changes(review)
    assert "1 source retracted; 1 claim held" in account
    assert "Eberle 2023 (higher) was retracted" in account
    assert review.json(layout.EDITION)["records_found"] == before
    report = review.text(layout.DELIVERABLE)
    assert ("Dunmore 2023" in report, "earlier edition" in report) == (True, True)
