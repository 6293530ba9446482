from benchmarks.screening import read_trials, real_search, trial_topics
from tests.support.data import DATA, needs_data

pytestmark = needs_data


def rows(table, first):
    lines = (line.strip("| ").split(" | ") for line in table.splitlines())
    return [cells for cells in lines if cells[0] == first]


def test_the_five_topics_are_found_among_the_trials():
    [total] = rows(trial_topics(DATA, read_trials(DATA / "trials/library"), False), "all")
    precision, recall = map(float, total[5:7])
    assert min(precision, recall) >= 0.85


def test_a_real_search_is_screened_better_than_by_bm25():
    ours, *baselines = rows(real_search(DATA / "screening"), "odd ids")
    for baseline in baselines:
        assert all(float(ours[i]) > float(baseline[i]) for i in (2, 3, 4, 6, 7))
