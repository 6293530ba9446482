"""The edit engine, apart from any model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litmake.records.documents import Paragraph, Section, Sentence
from litmake.records.edits import EditLog
from litmake.supervise.edits import propose, section_text, splice, undo
from tests.support.supervisors import edit


def section_of(*paragraphs):
    made = [Paragraph(sentences=[Sentence(text=text) for text in own]) for own in paragraphs]
    return Section(id="s", title="S", paragraphs=made)


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([edit("hail", "rain")], "in no paragraph"),
        ([edit("", "rain")], "in no paragraph"),
        ([edit("dried.\n\nIt", "it")], "in no paragraph"),
        ([edit("It", "That")], "more than once"),
        ([edit("aa", "a")], "more than once"),
        ([edit("rained", "rained")], "changes nothing"),
        ([edit("It rain", "It snow"), edit("rained", "poured")], "overlaps"),
    ],
)
def test_an_edit_that_does_not_name_one_place_is_refused(edits, reason):
    proposals, refused = propose(section_of(["It rained.", "It dried."], ["It said baaa."]), edits)
    assert not proposals
    assert [reason in why for _, why in refused] == [True] * len(edits)


WORDS = st.lists(
    st.sampled_from(["soil", "wet", "aa", "3.5", "ü", "[x]", "was"]), min_size=1, max_size=6
)
SENTENCES = st.lists(WORDS.map(lambda words: " ".join(words) + "."), min_size=1, max_size=4)
SECTIONS = st.lists(SENTENCES, min_size=1, max_size=4).map(lambda own: section_of(*own))


def _edits(data, text):
    starts = data.draw(st.lists(st.integers(0, len(text) - 1), min_size=1, max_size=5))
    finds = [text[start : start + data.draw(st.integers(4, 30))] for start in starts]
    return [edit(find, data.draw(st.sampled_from(["", "X", "X. Y"]))) for find in finds]


@settings(max_examples=150)
@given(SECTIONS, st.data())
def test_applying_edits_and_undoing_them_restores_the_text(section, data):
    original, log = section.model_copy(deep=True), []
    for _ in range(2):
        if not (text := section_text(section)):
            break
        proposals, _ = propose(section, _edits(data, text))
        for made in proposals:
            new = [Sentence(text=made.text)] if made.text else []
            log.append(splice(section, made.paragraph, made.at, len(made.before), new))
        applied = [each for made in proposals for each in made.edits]
        for each in sorted(applied, key=lambda each, text=text: -text.index(each.find)):
            head, _, tail = text.partition(each.find)
            text = head + each.replace + tail
        assert section_text(section).split() == text.split()
    undo(section, EditLog.model_validate_json(EditLog(splices=log).model_dump_json()).splices)
    assert section == original
