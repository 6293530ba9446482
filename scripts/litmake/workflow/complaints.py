"""Snakemake's own warnings and errors, which `--quiet all` hides along with its chatter."""

import logging
import re
import sys
from typing import Any

_IDLE = re.compile("SLURM account|Missing metadata for file")
"""Guesses at an account, which sbatch asks for if it must; and a report's files not yet built."""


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
        is_idle = record.levelno < logging.ERROR and _IDLE.search(record.getMessage())
        if is_idle or not self._hidden:
            return
        # A job's error holds what the scheduler said of it, and where its log is.
        reason, logs = getattr(record, "rule_msg", None), getattr(record, "log", None) or []
        details = [reason, *(f"Its log is {log}" for log in logs)] if reason else []
        self.messages.append("\n  ".join([record.getMessage(), *details]))

    def show(self) -> None:
        for message in self.messages:
            print(message, file=sys.stderr)
