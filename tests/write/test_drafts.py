from hypothesis import given
from hypothesis import strategies as st

from litmake.records.documents import Paragraph, Section, Sentence
from litmake.write.drafts import parse_draft, render_draft
from tests.support.evidence import small_corpus

CORPUS = small_corpus()
WORDS = ["mulch", "*wet*", "[sic]", "a_b", "<b>", "me@x", "5%", "“It fell. It rose”", "\\", "#"]
SENTENCE = st.builds(
    lambda words, findings: Sentence(text=f"Then {' '.join(words)} came.", findings=findings),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=5),
    st.lists(st.sampled_from(sorted(CORPUS.findings)), max_size=2, unique=True),
)
PARAGRAPH = st.builds(
    Paragraph,
    sentences=st.lists(SENTENCE, min_size=1, max_size=3),
    kind=st.sampled_from(["text", "heading", "item"]),
)


def parsed(text):
    paragraphs = parse_draft(text, "Soil", CORPUS)
    return [(p.kind, s.text, s.findings) for p in paragraphs for s in p.sentences]


def test_citations_stay_with_their_sentences():
    text = "# Soil\n## Water\nIt fell [@ito.1; @abara.1]. it rose.[@ito.2] So on.\n- One\n- Two"
    assert parsed(text) == [
        ("heading", "Water", []),
        ("text", "It fell.", ["ito.1", "abara.1"]),
        ("text", "it rose.", ["ito.2"]),
        ("text", "So on.", []),
        ("item", "One", []),
        ("item", "Two", []),
    ]


def test_a_source_stands_for_its_closest_finding_and_an_unknown_key_is_kept_to_be_refused():
    found = parsed("Yield was higher [@ito]. Water loss was lower [@ito]. It fell [@nobody].")
    assert [findings for _, _, findings in found] == [["ito.2"], ["ito.1"], ["nobody"]]


@given(st.lists(PARAGRAPH, max_size=3))
def test_a_rendered_draft_parses_back_to_itself(paragraphs):
    draft = render_draft(Section(id="soil", title="Soil", paragraphs=paragraphs))
    assert parse_draft(draft, "Soil", CORPUS) == paragraphs


@given(st.text('xy .!?[]#-*“”"\\\n', max_size=60))
def test_no_letter_of_a_draft_is_lost(text):
    kept = "".join(sentence for _, sentence, _ in parsed(text))
    assert [c for c in kept if c.isalpha()] == [c for c in text if c.isalpha()]
