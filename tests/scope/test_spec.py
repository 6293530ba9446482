import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from litmake.records.errors import InputError
from litmake.records.spec import Override, Spec
from litmake.scope.spec_file import read_spec
from litmake.text.yaml import parse_yaml

KEYS = """research_question: Does mulch save water?
research_units: [Water use]
deliverables: report
user_context:
  use_case: Plan a garden
"""
TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=12)
WORDS = st.sampled_from([*Spec.model_fields, *Override.known_keys(), "name", "file", "use_case"])
VALUES = st.recursive(
    st.none() | TEXT | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | TEXT, inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("spec") / "SPEC.md"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_spec(path)

    return read


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (KEYS, ""),
        (f"---\n{KEYS}", ""),
        (f"\n--- \n{KEYS}---\nNotes.", "Notes."),
        (f"Notes.\n```yaml\n{KEYS}```", "Notes."),
        (f"---\n```sh\nls\n```\n~~~\n{KEYS}~~~\n---", "---\n```sh\nls\n```\n\n\n---"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_yaml_is_found_wherever_it_stands(read, text, notes, encoding):
    found = read(text.replace("\n", "\r\n"), encoding)
    assert found.spec.user_context.use_case == "Plan a garden"
    assert found.notes == notes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[Water use]", "[Water use", r"line 4: the YAML is broken"),
        ("deliverables", "deliverable", "Did you mean `deliverables`"),
        ("use_case", "usecase", "`usecase` is not a known key. Did you mean `use_case`"),
        ("[Water use]", "[{name: A, keyterms: [b]}]", "Did you mean `key_terms`"),
        ("[Water use]", "[a, b, c, d, e, f]", "has 6 entries, and at most 5"),
        ("[Water use]", "[]", "`research_units` is empty"),
        ("[Water use]", "[Water use, water-use]", "already in use"),
        ("[Water use]", "['???']", "Rename the unit"),
        ("deliverables: report\n", "", "`deliverables` is missing"),
        ("report", "report\ndeliverables: report", "line 5: `deliverables` is given twice"),
        ("report", "rep\0ort", "line 4: remove the control character"),
        ("report", "report\nformat_version: 2", "a later litmake"),
        ("report", "report\nsources: [{tier: 1}]", "each entry needs a `doi` or a `file`"),
        ("report", "report\nsources: [{file: a}, {file: a}]", "`a` has two entries"),
        ("report", "report\nsources: [{file: a, autor: B}]", "Did you mean `author`"),
        ("report", "report\nsources: {a: {status: maybe}}", "`included` or `excluded`"),
    ],
)
def test_a_mistake_is_named(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(f"---\n{KEYS.replace(old, new)}---\n")


def test_sources_may_be_a_list_or_a_mapping(read):
    listed = """sources:
    - {doi: 10.5555/a, status: Excluded}
    - {file: b.pdf, status: included, tier: 2, author: Ann Lee, year: 2020, doi: 10.5555/b}
    """
    mapped = """sources:
      10.5555/a: out
      b.pdf: {include: yes, tier: 2, metadata: {author: Ann Lee, year: 2020, doi: 10.5555/b}}
    """
    sources = read(KEYS + listed).spec.sources
    assert sources == read(KEYS + mapped).spec.sources
    assert (sources["10.5555/a"].include, sources["b.pdf"].metadata["year"]) == (False, "2020")


@pytest.mark.parametrize(
    "text",
    [
        "```x\n" * 100_000,
        "\n" * 500_000 + "x",
        "a: " + "[" * 100_000,
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)),
        "a: &a [*a]",
        "#" * 2_000_001,
    ],
    ids=["fences", "blank", "deep", "aliases", "loop", "long"],
)
def test_an_outsize_spec_is_refused(read, text):
    with pytest.raises(InputError, match=r"SPEC\.md"):
        read(text)


@settings(max_examples=200)
@given(st.sampled_from(list(Spec.model_fields)), VALUES)
def test_any_value_gives_a_spec_or_a_message(read, key, value):
    try:
        outcome = read(yaml.safe_dump(yaml.safe_load(KEYS) | {key: value})).spec
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Spec) or "SPEC.md" in outcome


@given(st.integers(0, len(KEYS)), st.text("-:[]{}&*!|>'\"%@`#\t\n ?,~a\0\x85é", max_size=6))
def test_any_slip_of_the_hand_gives_a_spec_or_a_message(read, at, slip):
    try:
        outcome = read(KEYS[:at] + slip + KEYS[at:]).spec
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, Spec) or "SPEC.md" in outcome


@given(VALUES)
def test_yaml_gives_back_what_was_written(value):
    assert parse_yaml(yaml.safe_dump(value), "test") == value


def test_scalars_stay_as_typed():
    typed = ["007", "no", "1.10", "2024-01-02", "1e3"]
    assert parse_yaml(json.dumps(typed).replace('"', ""), "test") == typed
