import pytest
from hypothesis import given
from hypothesis import strategies as st

from litmake.checks.quotes import MAX_QUOTE_CHARACTERS, QuoteFinder, find_in_text
from litmake.records.papers import Paper, Passage

TEXT = "The ﬁrst crop did not differ by −1.25 t/ha (“dry” plots, 10–12 days) after treat- ment."
WORDS = st.lists(
    st.sampled_from(["yield", "not", "was", "12", "3.5", "-4", "ﬁeld", "(p", "<", "0.01)", "μg"]),
    min_size=1,
    max_size=12,
)


@pytest.mark.parametrize(
    ("quote", "original"),
    [
        ("The first  crop\ndid not", "The ﬁrst crop did not"),
        ("by -1.25 t/ha", "by −1.25 t/ha"),
        ('("dry" plots, 10-12 days)', "(“dry” plots, 10–12 days)"),
        ("after treatment.", "after treat- ment."),
    ],
)
def test_typography_is_forgiven_and_the_source_s_own_text_is_returned(quote, original):
    assert TEXT[slice(*find_in_text(quote, TEXT))] == original


@pytest.mark.parametrize(
    "quote",
    ["crop did differ", "by 1.25 t/ha", "1.25 t/ha", "by −1.2", "25 t/ha", "rop did", "", " ("],
)
def test_a_changed_or_cut_word_digit_or_sign_is_not_forgiven(quote):
    assert find_in_text(quote, TEXT) is None


def test_a_quote_stays_inside_one_passage_and_the_limit():
    long = "word " * MAX_QUOTE_CHARACTERS
    finder = QuoteFinder(Paper(passages=[Passage(text=t) for t in ("It rose.", "It fell.", long)]))
    assert finder.find("It fell.").passage.text == "It fell."
    assert finder.find("It rose. It fell.") is None
    assert finder.find(long) is None


@given(WORDS, st.sampled_from([" ", "  ", "\n", "\u00a0"]))
def test_any_run_of_words_is_found_whatever_its_white_space(words, space):
    run = ["crop", *words, "end"]
    text = f"Before it the {' '.join(run)} came."
    assert text[slice(*find_in_text(space.join(run), text))] == " ".join(run)


@given(WORDS, st.data())
def test_no_quote_with_a_word_left_out_is_found(words, data):
    at = data.draw(st.integers(0, len(words) - 1))
    quote = " ".join(["crop", *words[:at], *words[at + 1 :], "end"])
    assert find_in_text(quote, " ".join(["crop", *words, "end"])) is None
