import pytest

from litmake.discover.saturation import Progress, stop_reason


@pytest.mark.parametrize(
    ("progress", "reason"),
    [
        (Progress(12, [0], []), "saturated, with 12 candidates"),
        (Progress(3, [0, 0.6, 0.9], []), "saturated, as the last two searches mostly repeated"),
        (Progress(2, [0, 1, 1, 1], []), "the cap of 4 searches, with fewer than 3 candidates"),
        (Progress(20, [0, 1, 1, 1], ["no critical view"]), "4 searches, with no critical view"),
    ],
)
def test_the_reason_for_stopping_is_given(progress, reason):
    assert reason in stop_reason(progress, 3, review=False)


@pytest.mark.parametrize(
    "progress",
    [
        Progress(11, [0], []),
        Progress(5, [0, 0.5, 0.9], []),
        Progress(2, [0, 1, 1], []),
        Progress(40, [0, 1, 1], ["no open full text"]),
    ],
)
def test_the_search_goes_on(progress):
    assert stop_reason(progress, 3, review=False) == ""


def test_a_review_needs_thirty_candidates():
    assert not stop_reason(Progress(29, [0], []), 3, review=True)
    assert stop_reason(Progress(30, [0], []), 3, review=True)
