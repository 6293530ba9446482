import pytest

from tests.support.reviews import Review


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            "Abara et al. (2020) saw higher yield [@{}].",
            "Abara et al. (2020) saw higher yield [1].",
        ),
        ("Yield was higher with mulch [see @{}, p. 3].", "Yield was higher with mulch [1]."),
        ("@{} saw higher yield.", "Abara 2020 saw higher yield [1]."),
    ],
)
def test_citations_as_people_type_them(tmp_path, typed, shown):
    review = Review(tmp_path)
    review.add_agreeing()
    source = review.claims()[0]["supporting"][0].partition(".")[0]
    review.write("edits/yield.md", typed.format(source))
    assert shown in review.report()
