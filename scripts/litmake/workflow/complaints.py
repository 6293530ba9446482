"""Snakemake's own warnings and errors, which `--quiet all` hides along with its chatter."""

import logging
from typing import Any


class Complaints(logging.Handler):
    """Holds them back, since those about a failed job add nothing to that job's own message."""

    def __init__(self, workflow: Any) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self.has_error = False
        settings = workflow.output_settings
        self._hidden = not settings.dryrun and "all" in map(str, settings.quiet or ())
        logging.getLogger("snakemake.logging").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.has_error |= record.levelno >= logging.ERROR
        if self._hidden:
            self.messages.append(record.getMessage())
