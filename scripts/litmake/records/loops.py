"""What a supervision loop did."""

from typing import ClassVar

from litmake.records.base import Artifact


class LoopStatus(Artifact):
    schema_name: ClassVar[str] = "loop_status"

    loop: str
