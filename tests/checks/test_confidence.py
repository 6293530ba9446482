import pytest
from hypothesis import given
from hypothesis import strategies as st

from litmake.checks.confidence import grade
from litmake.records.claims import ConfidenceRule
from tests.support.evidence import small_corpus, source

KINDS = {
    "f": {},
    "a": {"access": "ABSTRACT_ONLY"},
    "3": {"tier": 3},
    "p": {"type": "PRACTITIONER"},
    "r": {"registration": "one trial"},
}
SIDE = st.text(sorted(KINDS), max_size=5)


def graded(*sides):
    papers = [
        [source(f"s{side}{at}", **KINDS[kind]) for at, kind in enumerate(kinds)]
        for side, kinds in enumerate(sides)
    ]
    return grade(*papers, ConfidenceRule())


@pytest.mark.parametrize(
    ("supporting", "opposing", "null", "confidence"),
    [
        ("ffa", "", "", "HIGH"),
        ("fff", "3", "f", "HIGH"),
        ("ffff", "", "ff", "HIGH"),
        ("fff", "", "ff", "CONTESTED"),
        ("ffff", "a", "", "CONTESTED"),
        ("faa", "", "", "LOW"),
        ("ffp", "", "", "LOW"),
        ("ff3", "", "", "LOW"),
        ("frr", "", "", "LOW"),
        ("", "", "ffff", "LOW"),
    ],
)
def test_each_label(supporting, opposing, null, confidence):
    assert graded(supporting, opposing, null).confidence == confidence


@given(SIDE, SIDE, SIDE)
def test_high_takes_three_studies_two_full_texts_and_no_credible_opposition(ours, theirs, null):
    result = graded(ours, theirs, null)
    full = ours.count("f") + ("r" in ours)
    earned = full >= 2 and full + ours.count("a") >= 3 and not theirs.strip("3")
    assert earned or result.confidence != "HIGH"
    assert result == graded(ours[::-1], theirs[::-1], null[::-1])


def test_a_claim_that_was_tampered_with_is_named():
    corpus = small_corpus()
    assert corpus.claim_faults(ConfidenceRule()) == []
    corpus.claims[1].confidence = "HIGH"
    corpus.findings["ito.1"].direction = "increase"
    wrong_side, unearned = corpus.claim_faults(ConfidenceRule())
    assert "ito.1 is counted on the wrong side" in wrong_side
    assert "is HIGH, but earns LOW" in unearned
