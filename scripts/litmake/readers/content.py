"""What a reader is given, and what it offers."""

from functools import cached_property
from typing import Protocol

from litmake.records.library import Reading
from litmake.text.decode import decode


class Content:
    """A file's bytes. A reader never sees its name, which may lie."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    @cached_property
    def head(self) -> str:
        """The start of the text, which is enough to tell the format."""
        return decode(self.data[:32_768])


class Format(Protocol):
    """A module that reads one format."""

    def recognises(self, content: Content) -> bool: ...

    def read(self, content: Content) -> Reading:
        """Raises `UnreadableError` if nothing in the file can be used."""
        ...
