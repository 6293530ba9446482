"""A build waits for a person, through real Snakemake."""

import pytest

from litmake.records.errors import BlockedError
from litmake.store import layout
from tests.support.articles import Article
from tests.support.deciding import accepted, refused, stopped
from tests.support.reviews import Review


def test_high_stakes_wait_four_times_and_an_approval_lapses_with_its_content(tmp_path):
    article = Article(tmp_path, auto=False, stakes="high")
    for what, read in [
        ("scope", layout.SPEC),
        ("reviews", "discovery/reviews.md"),
        ("outline", layout.OUTLINE_MD),
        ("synthesis", "sections/"),
    ]:
        last = stopped(article).strip().splitlines()[-3:]
        assert last[0].startswith("WAITING: gate")
        assert read in last[1]
        assert f"`litmake approve mulch --research-dir {tmp_path} {what}`" in last[2]
        if what == "outline":
            assert not (article.folder / "sections/yield.md").exists()
            assert "Waiting: outline" in refused(article, "approve", "synthesis")
            assert "not waiting for a decision" in refused(article, "decide", "outline", "accept")
        accepted(article, "approve", what)
    article.build()
    assert article.json(layout.gate("whole-advocate"))["records"][0]["exchanges_completed"] == 1
    outline = article.text(layout.OUTLINE_MD).replace("leads to higher", "gives a higher")
    article.write("edits/outline.md", outline)
    assert "The outline has changed since you approved it" in stopped(article)


@pytest.mark.parametrize(
    ("stakes", "waits"), [(None, []), ("medium", ["scope"]), ("complex", ["scope", "synthesis"])]
)
def test_a_report_waits_only_if_it_has_stakes(tmp_path, stakes, waits):
    review = Review(tmp_path, stakes=stakes, formats=[])
    review.add_agreeing()
    for what in waits:
        with pytest.raises(BlockedError, match=f"The {what} is ready"):
            review.run_until()
        accepted(review, "approve", what)
    assert review.report().count("the user approved") == len(waits)


def test_the_scope_is_approved_again_only_when_it_changes(tmp_path):
    review = Review(tmp_path, stakes="simple")
    review.add_agreeing()
    with pytest.raises(BlockedError):
        review.run_until("gates.enforce")
    accepted(review, "approve", "scope")
    review.spec |= {"preset": "thorough", "formats": []}
    review.run_until("curate.sources")
    review.spec["research_question"] = "Does mulch lower yield in field experiments?"
    with pytest.raises(BlockedError, match="changed since you approved"):
        review.run_until("curate.sources")
