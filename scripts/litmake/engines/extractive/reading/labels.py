"""Arm labels such as "group RH" or "the intervention arm", and the words that define them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litmake.engines.extractive.reading.names import is_plain
from litmake.engines.extractive.reading.wording import pattern, words

_CODE = (
    r"(?:[a-z]?[A-Z][A-Za-z\d]{0,7}|\d[A-Z]?)(?:[.+/:-][A-Z\d][A-Za-z\d]{0,5}){0,2}(?![\w%]|\.\d)"
)
_AND = r"(?:,? and |,? or |, | & )"
_CODE_AFTER = rf"\b<arm>[ -][(“\"']?(?P<code>{_CODE})"
_MORE_AFTER = rf"[)”\"']?(?: \([^()]*\))?{_AND}(?P<code>{_CODE})"
_BEFORE = rf"(?<![\w+/.:-])(?P<code>{_CODE}|[a-z]+(?:[- ]dose)?)[”\"']?(?: treatment)?[ -]<arm>\b"
_MORE_BEFORE = rf"(?<![\w+/.:-])(?P<code>{_CODE}|[a-z]+(?:[- ]dose)?){_AND}(?:the )?$"
_OPENS = r"(?:[:;]|\b(?:either|into|to receive|<given>|(?:randomi[sz]ed|assigned|allocated) to)\b)"
_TELLS = r"[)\]]?,?\s*(?:[(\[][^()]{0,60}[)\]],?\s*)?(?:[a-z]+,? ){0,3}?(?:<given>\b|[:=–])"


class Label(NamedTuple):
    code: str
    start: int
    end: int


def labels_in(text: str) -> list[Label]:
    """The labels that stand beside a word such as "group", from left to right."""
    if not words("arm").search(text):
        return []
    found = []
    for match in pattern(_CODE_AFTER).finditer(text):
        if _is_code(match["code"]) and not (match["code"].isdigit() and "(" in match[0]):
            closed = "(" in match[0] and text.startswith(")", match.end())
            if "(" in match[0] and not closed:
                continue
            found.append(Label(match["code"], match.start(), match.end() + closed))
            end = match.end()
            while (more := pattern(_MORE_AFTER).match(text, end)) and _is_like(more["code"], match):
                found.append(Label(more["code"], *more.span("code")))
                end = more.end()
    taken = {label.start for label in found}
    for match in pattern(_BEFORE).finditer(text):
        if any(match.start() < start < match.end() for start in taken):
            continue
        code, start, end = match["code"], match.start(), match.end()
        while _names_arm(code):
            found.append(Label(code if not code[1:].islower() else code.lower(), start, end))
            more = pattern(_MORE_BEFORE).search(text, max(start - 40, 0), start)
            if not more or not match[0].endswith("s"):
                break
            code, (start, end) = more["code"], more.span("code")
    return sorted(found, key=lambda label: label.start)


def definitions(text: str, labels: list[Label]) -> Iterator[tuple[str, str]]:
    """Each label that the sentence defines, with the words that say what it got."""
    for index, label in enumerate(labels):
        others = [other for other in labels if other.code != label.code]
        start = max((o.end for o in others if o.end <= label.start), default=0)
        end = min((o.start for o in others if o.start >= label.end), default=len(text))
        before, after = text[start : label.start], text[label.end : end]
        told = pattern(_TELLS).match(after)
        if re.search(r"[(\[](?:n ?= ?\d+[,;] )?(?:the )?$", before):
            lead = re.sub(r"^[^()]*\)", "", before) if start else before
            lead = pattern(_OPENS).split(lead)[-1]
            if told and not told[0].endswith((":", "=")):
                lead = " ".join(lead.split()[-4:]) + after
            if index and start == labels[index - 1].end and len(lead.strip(" ([")) == 0:
                continue
            yield label.code, lead
        elif told:
            yield label.code, after
        elif aside := re.match(r" ?[(\[,]((?:[^()]|\([^()]*\))*)", after):
            yield label.code, aside[1]
        elif re.search(r"\b(?:in|for|to) (?:the )?$", before) and words("given").search(
            text[: label.start]
        ):
            yield label.code, pattern(_OPENS).split(before)[-1]


def _is_code(code: str) -> bool:
    return not (len(code) > 1 and code.istitle() and is_plain(code))


def _is_like(code: str, first: re.Match[str]) -> bool:
    """After "group A and", "B" is a label and "CRP" or "12" is not."""
    plural = first[0][: first.start("code") - first.start()].rstrip(" (-").endswith("s")
    short = len(code) <= len(first["code"]) + 1 and not code.isdigit()
    return _is_code(code) and (plural or short) and code.isdigit() == first["code"].isdigit()


def _names_arm(code: str) -> bool:
    if code.isdigit():
        return False
    roles = words("inert", "control", "treated", "high_dose", "low_dose")
    special = roles.fullmatch(code) or code.lower() in ("combination", "combined")
    return bool(special) or (code.isupper() and len(code) < 3) or not is_plain(code.split()[-1])
