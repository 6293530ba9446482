import shutil
from datetime import date

import pytest

from litmake.records.decisions import Decision
from litmake.records.errors import InputError
from litmake.scope.decisions import append_decision, read_decisions
from litmake.scope.recency import period
from litmake.scope.settings import combine, defaults, existing_folder
from litmake.scope.setup import read_setup
from tests.support.runs import Run


@pytest.fixture
def run(tmp_path):
    return Run.of_example(tmp_path / "research")


def test_the_command_line_overrides_the_spec_and_the_spec_the_config(run):
    run.replace("SPEC.md", "online: false", "preset: quick\nauto: yes\nmodels: {lead: mine}")
    settings = read_setup(run.folder, {"preset": "Thorough"}).settings
    assert (settings.preset, settings.auto, settings.models["lead"]) == ("thorough", True, "mine")
    assert settings.models["writer"] == defaults()[1]["models"]["writer"]


@pytest.mark.parametrize(
    ("slug", "message"), [("", "Name a run"), ("exmaple", "does not exist"), ("../x", "not a slug")]
)
def test_a_wrong_slug_lists_the_right_ones(run, tmp_path, slug, message):
    with pytest.raises(InputError, match=f"{message}.*Slugs in .*: example"):
        existing_folder(combine(defaults(), ("--config", {"slug": slug})), tmp_path)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"onlin": False}, "Did you mean `online`"),
        ({"models": {"writter": "x"}}, "Did you mean `writer`"),
        ({"services": {"crosref": "http://127.0.0.1"}}, "Did you mean `crossref`"),
        ({"preset": "fast"}, "Choose one of: quick"),
        ({"as_of": "30/06/2025"}, "must be a date"),
        ({"as_of": 2024}, "must be a date"),
        ({"library": "papers"}, "papers does not exist"),
        ({"library": ".."}, "holds the run's own folder"),
        ({"retractions": "none.csv"}, "is not a file"),
        ({"replay": True}, "Build once without it"),
    ],
)
def test_a_wrong_setting_is_named(run, overrides, message):
    with pytest.raises(InputError, match=message):
        read_setup(run.folder, overrides)


def test_damaged_pinned_inputs_name_their_cure(run):
    run.write("store/inputs.json", '{"as_of": ')
    with pytest.raises(InputError, match=r"inputs\.json is not whole JSON.*Delete that file"):
        read_setup(run.folder, {})


def test_an_empty_library_is_refused(run):
    shutil.rmtree(run.folder / "library")
    run.write("library/.DS_Store", "")
    with pytest.raises(InputError, match="The library is empty"):
        read_setup(run.folder, {})


def test_links_are_followed_once_and_a_broken_one_is_named(run):
    (run.folder / "library/loop").symlink_to(run.folder / "library")
    (run.folder / "library/gone.pdf").symlink_to(run.folder / "nowhere")
    files = read_setup(run.folder, {}).inputs.library
    assert len(files) == 8
    assert [file.name for file in files if file.problem] == ["gone.pdf"]


@pytest.mark.parametrize("name", ["yeild.md", "yield.txt", "yield.md.docx"])
def test_an_edit_that_would_be_left_out_is_refused(run, name):
    run.write("edits/yield.md~", "An editor's copy.")
    assert read_setup(run.folder, {}).inputs.edits == {}
    run.write(f"edits/{name}", "Mine.")
    with pytest.raises(InputError, match=f"{name} matches no section"):
        read_setup(run.folder, {})


@pytest.mark.parametrize(
    "text", ["# mine", "# mine\ndecisions:\n    - {what: a, decision: drop}", "decisions: # mine"]
)
def test_a_decision_is_added_below_the_users_text(run, text):
    run.write("decisions.yaml", text)
    append_decision(run.folder, decision := Decision(what="b", decision="increase"))
    assert read_decisions(run.folder)[-1] == decision
    assert run.text("decisions.yaml").startswith(text)


def test_time_periods():
    today = date(2025, 6, 30)
    assert period("2015–2024", today) == (date(2015, 1, 1), date(2024, 12, 31))
    assert period("Since 2020", today) == (date(2020, 1, 1), None)
    assert period("last 3 years", today) == (date(2022, 6, 30), None)
    with pytest.raises(InputError, match="is not understood"):
        period("2024-2015", today)
