"""How long a server asks us to wait."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime


def seconds_to_wait(header: str) -> float:
    """From a header such as `Retry-After`, which holds seconds or a date. 0 if it is neither."""
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", header.strip()):
        return float(header)
    try:
        return max(0, parsedate_to_datetime(header).timestamp() - datetime.now(UTC).timestamp())
    except (ValueError, OverflowError):
        return 0


def time_in(seconds: float) -> str:
    """Rounded up to the minute."""
    when = datetime.now(UTC) + timedelta(seconds=min(seconds, 1e9) + 59)
    return f"{when:%Y-%m-%d %H:%M} UTC"
