import pytest

from litmake.records.errors import InputError
from litmake.scope.decisions import read_decisions


def test_a_bare_list_is_refused_in_words(tmp_path):
    (tmp_path / "decisions.yaml").write_text("- what: a\n  decision: drop\n")
    with pytest.raises(InputError, match=r"decisions\.yaml: it must hold"):
        read_decisions(tmp_path)
