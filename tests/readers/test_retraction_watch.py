import pytest

from litmake.readers.retraction_watch import read_notices
from litmake.records.errors import InputError
from litmake.records.notices import Notice
from tests.support.data import DATA, needs_data

LIST = """\
Title,RetractionDate,RetractionDOI,OriginalPaperDOI,OriginalPaperPubMedID,RetractionNature,Reason,
"Tea, sleep",3/6/2020 0:00,10.5555/R1,10.5555/Tea,123.0,Retraction,+Error in Data;+Paper Mill;,
Noise,11/24/2021 0:00,unavailable,10.5555/noise,0,Expression of concern,,
Naps,1/2/2022 0:00,10.5555/naps,10.5555/naps,,Reinstatement,,
"""


def notices(tmp_path, text):
    path = tmp_path / "list.csv"
    path.write_text(text, encoding="utf-8")
    return list(read_notices(path))


def test_rows_become_notices(tmp_path):
    retraction, concern, reinstatement = notices(tmp_path, LIST)
    assert retraction == Notice(
        doi="10.5555/tea",
        pmid="123",
        title="Tea, sleep",
        notice_doi="10.5555/r1",
        nature="retraction",
        date="2020-03-06",
        reason="Error in Data; Paper Mill",
    )
    assert (concern.nature, concern.pmid, concern.notice_doi) == ("concern", "", "")
    assert reinstatement.nature == "reinstatement"


def test_dates_that_a_spreadsheet_turned_round(tmp_path):
    text = LIST.replace("3/6/", "6/3/").replace("11/24/", "24/11/").replace("1/2/", "2/1/")
    assert notices(tmp_path, text) == notices(tmp_path, LIST)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIST.replace("Noise", '"Noise'), "line 3: a quotation mark"),
        (LIST[:-30], "line 4: the header has 8 cells"),
        (LIST[:-10], "line 4: the header has 8 cells"),
        (LIST.partition("\n")[0], "line 1: no rows"),
        ("<html>Not found</html>", "line 1: .* not the Retraction Watch list"),
    ],
)
def test_damage_stops_the_reading(tmp_path, text, message):
    with pytest.raises(InputError, match=f"list.csv, {message}.*download"):
        notices(tmp_path, text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.csv cannot be read"):
        read_notices(tmp_path / "none.csv")


@needs_data
@pytest.mark.parametrize("name", ["slice_2024.csv", "slice_2026.csv"])
def test_real_slices(name):
    found = list(read_notices(DATA / "recorded" / "retraction_watch" / name))
    assert len(found) > 10
    assert all(notice.nature != "other" and len(notice.date) == 10 for notice in found)
