"""Keeping the evidence of finished builds, to compare the next one with."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from litmake.records.claims import Claims
from litmake.records.edition import AllFindings, Edition
from litmake.records.editions import Editions, FindingNote, Snapshot, SourceNote
from litmake.records.errors import ArtifactError
from litmake.records.sources import Source, Sources
from litmake.store import layout
from litmake.store.artifacts import dump, load
from litmake.store.files import write_if_changed


def snapshot(read: Callable[[str, Any], Any]) -> Snapshot:
    """Of the merged files in `synthesis/`. `read` loads one, given its name and its kind."""
    units = read(layout.FINAL_FINDINGS, AllFindings).units
    return Snapshot(
        as_of=read(layout.EDITION, Edition).method.as_of,
        sources=[_note(source) for source in read(layout.FINAL_SOURCES, Sources).root],
        findings={
            f.id: FindingNote(source=f.source_id, direction=f.direction, corrected=f.corrected)
            for unit in units
            for f in unit.findings
        },
        dropped=[entry.id for unit in units for entry in unit.dropped if entry.cause == "user"],
        claims=read(layout.FINAL_CLAIMS, Claims).claims,
    )


def read_editions(folder: Path) -> Editions:
    path = folder / layout.EDITIONS
    try:
        return load(path, Editions) if path.exists() else Editions()
    except ArtifactError as error:
        cause = str(error).removesuffix(" Build the run again.")
        raise ArtifactError(
            f"{cause} Restore that file, or delete it to start the record of changes afresh."
        ) from None


def write_editions(folder: Path, latest: Snapshot | None, previous: Snapshot | None) -> None:
    editions = Editions(latest=latest and _without_excluded(latest), previous=previous)
    write_if_changed(folder / layout.EDITIONS, dump(editions, Path(layout.EDITIONS)))


def begin_history(folder: Path) -> None:
    """A run from a version that kept no history has its last build only in `synthesis/`.

    An empty history is written too, so that a failed build's files are never taken for that.
    """
    latest = None
    with suppress(ArtifactError):
        latest = snapshot(lambda name, kind: load(folder / name, kind))
    write_editions(folder, latest, None)


def _without_excluded(whole: Snapshot) -> Snapshot:
    """They are most of a large search, and only matter in the later of two editions."""
    return whole.model_copy(update={"sources": [s for s in whole.sources if s.included]})


def _note(source: Source) -> SourceNote:
    standing = source.custom
    return SourceNote(
        id=source.id,
        aliases=standing.aliases,
        label=source.label,
        title=source.title,
        doi=source.doi,
        included=standing.status == "included",
        reason=standing.reason,
        retraction=standing.retraction,
        access=standing.access,
        tier=standing.tier,
    )
