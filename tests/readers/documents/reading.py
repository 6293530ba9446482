"""Reading one document the way a build does."""

from litmake.readers.formats import read_bytes
from litmake.records.errors import UnreadableError
from litmake.records.library import Record
from litmake.records.papers import Paper

FILLER = "The plots were weeded by hand and the soil was sampled in every week of the season. "


def read_one(source: str | bytes) -> tuple[Record, Paper]:
    (entry,) = read_bytes(source.encode() if isinstance(source, str) else source).entries
    assert entry.paper is not None
    return entry.record, entry.paper


def texts(source: str | bytes) -> list[str]:
    return [passage.text for passage in read_one(source)[1].passages]


def assert_read_or_refused(data: bytes) -> None:
    """Any bytes give records that can be stored, or an error with a reason."""
    try:
        outcome = read_bytes(data).model_dump_json()
    except UnreadableError as error:
        outcome = str(error)
    assert len(outcome) > 10
