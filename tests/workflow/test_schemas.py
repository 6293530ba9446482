from litmake.store.artifacts import schema_path
from litmake.workflow.schemas import schemas


def test_schemas_match_their_models():
    folder = schema_path("state").parent
    stored = {path.name.split(".")[0]: path.read_text() for path in folder.glob("*.schema.json")}
    assert stored == schemas(), "run `python -m litmake.workflow.schemas`"
