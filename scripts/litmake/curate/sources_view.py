"""`SOURCES.md`."""

from litmake.records.sources import Source
from litmake.text import markdown as md


def sources_view(sources: list[Source]) -> str:
    included = [_included(s) for s in sources if s.custom.status == "included"]
    # Works that were left out although relevant are the ones worth a second look.
    excluded = sorted(
        (s for s in sources if s.custom.status == "excluded"),
        key=lambda source: source.custom.exclusion == "irrelevant",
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
        standing.type,
        f"{standing.tier}: {standing.tier_reason}",
        standing.access,
        standing.retraction,
        ", ".join(standing.files),
    )
    return [md.escape(cell) for cell in cells]


def _excluded(source: Source) -> list[str]:
    cells = (source.id, source.title, source.custom.reason, ", ".join(source.custom.files))
    return [md.escape(cell) for cell in cells]
