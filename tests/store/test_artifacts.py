from pathlib import Path

import pytest

from litmake.records.errors import ArtifactError
from litmake.records.works import Notices
from litmake.store.artifacts import dump, load
from litmake.store.files import write_file
from litmake.store.runlog import RunLog


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"checked": tr', "is not whole JSON"),
        ('{"checked": "true"}', r"does not fit schemas/notices.schema.json at \$.checked"),
        ('{"format_version": 99}', "a later litmake"),
    ],
)
def test_a_damaged_artifact_is_refused(tmp_path, text, message):
    write_file(tmp_path / "notices.json", text)
    with pytest.raises(ArtifactError, match=message):
        load(tmp_path / "notices.json", Notices)


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_an_artifact_that_breaks_its_schema_is_not_written():
    with pytest.raises(ArtifactError, match="does not fit"):
        dump(Notices.model_construct(checked="maybe"), Path("notices.json"))


def test_a_failed_write_names_the_file_and_leaves_nothing(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match="taken"):
        write_file(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_the_log_goes_on_after_a_line_that_was_cut_short(tmp_path):
    (tmp_path / "log").write_text('{"event": "one"}\n{"event": "tw')
    log = RunLog(tmp_path / "log")
    log.write("three")
    assert [entry["event"] for entry in log.read()] == ["one", "three"]
