"""What the reading of a sentence needs to know of a paper's arms."""

from typing import Protocol

from litmake.engines.extractive.reading.names import Mention
from litmake.engines.extractive.reading.treatments import Contrast, Treatment


class Arms(Protocol):
    """`Design` knows them strictly, and says what each of these means. `Pair` guesses at two."""

    arms: list[Treatment]

    def mentions(self, text: str) -> list[Mention]: ...

    def contrast(self, one: Treatment, other: Treatment) -> tuple[Contrast, int] | None: ...

    def pairs(self) -> list[tuple[Treatment, Treatment]]: ...

    def treated(self) -> list[Treatment]: ...

    def is_controlled(self) -> bool: ...

    def is_unmatched(self, given: Treatment) -> bool: ...

    def is_background(self, given: Treatment) -> bool: ...
