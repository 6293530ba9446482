"""Stage 7.5: the debate over the whole text."""

from litmake.records.documents import Report
from litmake.write.compose import Writer


def challenge_whole(report: Report, writers: list[Writer], added: int, high_stakes: bool) -> None:
    """`added` is the percentage that synthesis added. The record goes in `report.advocate`."""
