"""How old a source may be."""

import re
from datetime import date, timedelta

from litmake.records.errors import InputError
from litmake.records.spec import Spec
from litmake.store.resources import config_data

_RANGE = re.compile(r"(?:from |between )?([12]\d{3}) ?(?:[-–—]|to|and) ?([12]\d{3}|present|now)?")
_SINCE = re.compile(r"(since|from|after) ([12]\d{3})")
_UNTIL = re.compile(r"(until|up to|before) ([12]\d{3})")
_LAST = re.compile(r"(?:the )?(?:last|past) (\d{1,3} )?(year|month)s?")


def recency_policy(spec: Spec) -> tuple[str, float | None]:
    """The policy's name, and the greatest age in years that it lets a search return."""
    policies = config_data("recency.yaml")
    named = (
        name
        for name, policy in policies.items()
        for word in policy["words"]
        if re.search(rf"\b{re.escape(word)}s?\b", spec.research_question, re.IGNORECASE)
    )
    name = spec.domain_hint or next(named, "scientific")
    return name, policies[name]["max_age_years"]


def period(text: str, as_of: date) -> tuple[date | None, date | None]:
    """The first and last day of a `time_period`."""
    typed = " ".join(text.lower().split())
    if not typed:
        return None, None
    if re.fullmatch(r"[12]\d{3}", typed):
        typed = f"{typed}-{typed}"
    if match := _RANGE.fullmatch(typed):
        first, last = match[1], match[2] or ""
        if not last.isdigit() or first <= last:
            return date(int(first), 1, 1), date(int(last), 12, 31) if last.isdigit() else None
    if match := _SINCE.fullmatch(typed):
        return date(int(match[2]) + (match[1] == "after"), 1, 1), None
    if match := _UNTIL.fullmatch(typed):
        return None, date(int(match[2]) - (match[1] == "before"), 12, 31)
    if match := _LAST.fullmatch(typed):
        years = int(match[1] or 1) / (12 if match[2] == "month" else 1)
        return as_of - timedelta(days=round(years * 365.25)), None
    raise InputError(
        f"SPEC.md: `time_period: {text}` is not understood. "
        'Write it like "2015-2024", "since 2020" or "last 3 years".'
    )
