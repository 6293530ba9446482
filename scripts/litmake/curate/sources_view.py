"""`SOURCES.md`."""

from litmake.records.screening import Verdict
from litmake.records.sources import Source
from litmake.text import markdown as md


def sources_view(sources: list[Source], verdicts: dict[str, Verdict]) -> str:
    included = [_included(s) for s in sources if s.custom.status == "included"]
    # Those most worth a second look come first: relevant works, then the best ranked.
    excluded = sorted(
        (s for s in sources if s.custom.status == "excluded"),
        key=lambda source: (source.custom.exclusion == "irrelevant", verdicts[source.id].rank),
    )
    return md.page(
        "# Sources",
        f"## Included ({len(included)})",
        md.table(
            ["Id", "Title", "Units", "Type", "Tier", "Access", "Retraction", "Files"], included
        ),
        f"## Excluded ({len(excluded)})",
        md.table(["Id", "Title", "Reason", "Files"], map(_excluded, excluded)),
    )


def _included(source: Source) -> list[str]:
    standing = source.custom
    cells = (
        source.id,
        source.title,
        ", ".join(standing.units),
        standing.type + (f", from the maker of {standing.maker_of}" if standing.maker_of else ""),
        f"{standing.tier}: {standing.tier_reason}",
        standing.access,
        standing.retraction,
        ", ".join(standing.files) or standing.fetched_from,
    )
    return [md.escape(cell) for cell in cells]


def _excluded(source: Source) -> list[str]:
    cells = (source.id, source.title, source.custom.reason, ", ".join(source.custom.files))
    return [md.escape(cell) for cell in cells]
