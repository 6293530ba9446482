"""How the sources of two editions differ."""

from collections.abc import Iterator

from litmake.records.editions import Snapshot, SourceNote
from litmake.text.wording import listing


class SourceChanges:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._now = {source.id: source for source in after.sources}
        named = {name: source for source in after.sources for name in _names(source)} | self._now
        self.then: dict[str, SourceNote] = {}
        """The sources that were included, by the id that they have now."""
        self._renamed: dict[str, str] = {}
        for old in before.sources:
            new = next((named[name] for name in _names(old) if name in named), old)
            self._renamed[old.id] = new.id
            self.then[new.id] = old

    def id_now(self, earlier_id: str) -> str:
        """A preprint's id gives way to that of its journal version."""
        return self._renamed.get(earlier_id, earlier_id)

    def note(self, source: str) -> SourceNote:
        return self._now.get(source) or self.then[source]

    def added(self) -> list[SourceNote]:
        return [s for s in self._now.values() if s.included and s.id not in self.then]

    def is_retracted(self, source: str) -> bool:
        return self.note(source).retraction == "retracted"

    def departure(self, source: str) -> str:
        """Why a source is no longer included, if it is not."""
        if source not in self._now:
            return "It is no longer in the library or among the search results."
        return "" if self._now[source].included else self._now[source].reason

    def alteration(self, source: str) -> str:
        """What is different about a source that both editions include."""
        if source not in self.then or self.departure(source):
            return ""
        return listing(_differences(self.then[source], self._now[source]))


def _names(source: SourceNote) -> list[str]:
    return [source.id, *source.aliases]


def _differences(old: SourceNote, new: SourceNote) -> Iterator[str]:
    if new.id != old.id:
        yield f"stands for the version cited as {old.label}"
    if new.retraction == "concern" != old.retraction:
        yield "is now under an expression of concern"
    if old.retraction == "concern" and new.retraction == "clean":
        yield "is no longer under an expression of concern"
    if new.access != old.access:
        yield f"is now {new.access} (it was {old.access})"
    if new.tier != old.tier:
        yield f"is now Tier {new.tier} (it was Tier {old.tier})"
