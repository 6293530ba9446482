"""Whether a sentence's own words go the same way as the findings that it cites."""

import re

from litmake.records.findings import Direction, Finding

_CUES: dict[Direction, re.Pattern[str]] = {
    "increase": re.compile(r"\b(?:increas\w+|higher|rais\w+|rose|elevated|prolonged)\b", re.I),
    "decrease": re.compile(r"\b(?:decreas\w+|lower\w*|reduc\w+|fell|fewer|shortened)\b", re.I),
}
_NULL = re.compile(
    r"\b(?:no|not|neither|nor|without|similar|comparable|unchanged|inconclusive)\b"
    r"|\b(?:non-?|in)significant|n[’']t\b",
    re.IGNORECASE,
)
_ABSENT = re.compile(r"\b(?:none|no (?:other )?(?:study|trial|paper))\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[;:]|[.!?] |,? (?:but|while|whereas)\b|, and\b| and (?=\d)")
_WORDS = {"increase": "higher", "decrease": "lower", "no_difference": "no significant difference"}


def clauses(text: str) -> list[str]:
    return _CLAUSE.split(text)


def stated_directions(clause: str) -> set[Direction]:
    if _ABSENT.search(clause):
        return set()
    stated = {direction for direction, cue in _CUES.items() if cue.search(clause)}
    if _NULL.search(clause) and (stated or re.search("differ|signific|similar|compar", clause)):
        return {"no_difference"}
    return stated


def direction_faults(own_words: str, cited: list[Finding], has_quote: bool) -> list[str]:
    """A finding without a direction bears out only the way that its quote is worded."""
    borne_out = {finding.direction for finding in cited}
    for finding in cited:
        if finding.direction is None:
            borne_out.update(d for c in clauses(finding.quote) for d in stated_directions(c))
    stated = {d for clause in clauses(own_words) for d in stated_directions(clause)}
    faults = [
        f'it says "{_WORDS[direction]}", which no cited finding shows for its subject against '
        "its comparator; word the sentence from the subject's side"
        for direction in sorted(stated - borne_out)
    ]
    only_null = bool(cited) and borne_out == {"no_difference"}
    if only_null and not (faults or has_quote or _NULL.search(own_words)):
        faults.append("its findings show no significant difference, and it does not say so")
    return faults
