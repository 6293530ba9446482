from litmake.screen.ranking import rank


def test_rare_words_count_for_more_in_any_inflection():
    rare, common, _, neither = rank(
        "the failed trial", ["It fails", "Two trials", "One trial", "The end"]
    )
    assert rare > common > neither == 0


def test_nothing_to_rank_or_to_rank_by():
    assert rank("trial", []) == []
    assert rank("trial", ["", "the"]) == [0, 0]
    assert rank("", ["trial", ""]) == [0, 0]
