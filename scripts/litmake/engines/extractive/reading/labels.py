"""Arm labels such as "group RH" or "the intervention arm", and the words that define them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litmake.engines.extractive.reading.rivals import is_plain
from litmake.engines.extractive.reading.wording import has, pattern, words

_CODE = (
    r"(?:[a-z]?[A-Z][A-Za-z\d]{0,7}(?:\.\d\d?|[+/:-][A-Z][A-Za-z\d]{0,5}){0,2}|\d[A-Z]?)"
    r"(?![\w%]|\.\d)"
)
_AND = r"(?:,? and |,? or |, | & )"
_CODE_AFTER = rf"\b<arm>[ -][(“\"']?(?!<arm>\b)(?P<code>{_CODE})"
_MORE_AFTER = rf"[)”\"']?(?: \([^()]*\))?{_AND}(?P<code>{_CODE})"
_LEADING = rf"(?<![\w+/.:-])(?P<code>{_CODE}|[A-Za-z]+(?:[- ]dose)?)"
_BEFORE = rf"{_LEADING}[”’\"']?(?:(?<![Tt]he)(?: treatment| therapy|[- ]treated))?[ -]<arm>\b"
_MORE_BEFORE = rf"{_LEADING}{_AND}(?:the )?$"
_ROLE_BEFORE = r"\b(<inert>|[Cc]ontrol|[Aa]ctive) $"
_OPENS = r"(?:[:;]|\b(?:either|into|to receive|<given>|(?:randomi[sz]ed|assigned|allocated) to)\b)"
_TELLS = r"[)\]]?,?\s*(?:[(\[][^()]{0,60}[)\]],?\s*)?(?:[a-z]+,? ){0,3}?(?:<given>\b|[:=–])"
_IN_BRACKET = re.compile(r"[(\[](?:n ?= ?\d+[,;] )?(?:the )?$")
_PLACED = re.compile(r"\b(?:in|for|to) (?:the )?$")
_ASIDE = re.compile(r"(?: ?\([nN] ?= ?\d+\))? ?[(\[,]((?:[^()]|\([^()]*\))*)")
_NEXT_ITEM = re.compile(r"[,;] | (?:and|or|while|whereas) ")


class Label(NamedTuple):
    code: str
    start: int
    end: int


def labels_in(text: str) -> list[Label]:
    """The labels that stand beside a word such as "group", from left to right."""
    if not has("arm", text):
        return []
    after = list(_after_arm(text))
    return sorted([*after, *_before_arm(text, after)], key=lambda label: label.start)


def _after_arm(text: str) -> Iterator[Label]:
    for match in pattern(_CODE_AFTER).finditer(text):
        code, opened = match["code"], "(" in match[0]
        if opened and (code.isdigit() or not text.startswith(")", match.end())):
            continue
        if _is_code(code):
            yield Label(code, match.start(), match.end() + opened)
            end = match.end()
            while (more := pattern(_MORE_AFTER).match(text, end)) and _is_like(more["code"], match):
                yield Label(more["code"], *more.span("code"))
                end = more.end()


def _before_arm(text: str, taken: list[Label]) -> Iterator[Label]:
    for match in pattern(_BEFORE).finditer(text):
        if any(match.start() < label.start < match.end() for label in taken):
            continue
        code, start, end = match["code"], match.start(), match.end()
        plural = match[0].endswith("groups") or match[0].endswith("arms")
        role = pattern(_ROLE_BEFORE).search(text, max(start - 20, 0), start)
        if role and _names_arm(code):
            code, start = role[1], role.start()
        while _names_arm(code):
            more = pattern(_MORE_BEFORE).search(text, max(start - 40, 0), start) if plural else None
            # "The dietary groups" are all of them; "the placebo groups" are not.
            is_general = code.islower() and not words("inert", "control").fullmatch(code)
            if plural and end == match.end() and not more and is_general:
                break
            is_word = code[1:].islower() and not re.search(r"\d", code)
            yield Label(code.lower() if is_word else code, start, end)
            if not more:
                break
            code, (start, end) = more["code"], more.span("code")


def definitions(text: str, labels: list[Label]) -> Iterator[tuple[str, str]]:
    """Each label that the sentence defines, with the words that say what it got."""
    runs: list[list[Label]] = []
    for label in labels:
        # "The saline group (group C)" is one arm under two labels.
        if runs and re.fullmatch(r" ?\((?:the )?", text[runs[-1][-1].end : label.start]):
            runs[-1].append(label)
        else:
            runs.append([label])
    for index, run in enumerate(runs):
        start = runs[index - 1][-1].end if index else 0
        end = runs[index + 1][0].start if index + 1 < len(runs) else len(text)
        meaning = _meaning(text[: run[0].start], start, text[run[-1].end : end], end < len(text))
        for label in run:
            if aliases := [other.code for other in run if other.code != label.code]:
                yield label.code, " ".join(aliases)
            if meaning:
                yield label.code, meaning


def _meaning(so_far: str, start: int, after: str, more_follow: bool) -> str:
    before = so_far[start:]
    told = pattern(_TELLS).match(after)
    if more_follow and (
        _IN_BRACKET.search(after) or re.search(r"\w \S+ (?:in|for) (?:the )?$", after)
    ):
        # The last item of this stretch describes the next label.
        after = after[: max((m.start() for m in _NEXT_ITEM.finditer(after)), default=len(after))]
    if _IN_BRACKET.search(before):
        lead = re.sub(r"^[^()]*\)", "", before) if start else before
        lead = pattern(_OPENS).split(lead)[-1]
        if told and not told[0].endswith((":", "=")):
            return str(_NEXT_ITEM.split(lead)[-1]) + after
        return str(lead)
    if told:
        return after
    if _PLACED.search(before) and has("given", so_far) and len(before.split()) > 3:
        parts = pattern(_OPENS).split(before)
        lead = re.split(r", | and ", parts[-1], maxsplit=1)[-1] if start else parts[-1]
        return str(lead) + (after if pattern(r" <combined>").match(after) else "")
    aside = _ASIDE.match(after)
    return aside[1] if aside and not (_PLACED.search(before) and after.startswith(",")) else ""


def _is_code(code: str) -> bool:
    return not (len(code) > 1 and code.istitle() and is_plain(code))


def _is_like(code: str, first: re.Match[str]) -> bool:
    """After "group A and", "B" is a label and "CRP" or "12" is not."""
    plural = first[0][: first.start("code") - first.start()].rstrip(" (-").endswith("s")
    short = len(code) <= len(first["code"]) + 1 and not code.isdigit()
    return _is_code(code) and (plural or short) and code.isdigit() == first["code"].isdigit()


def _names_arm(code: str) -> bool:
    if code.isdigit() or (len(code) > 1 and words("unit").fullmatch(code)):
        return False
    if words(
        "inert", "control", "control_code", "treated", "high_dose", "low_dose", "both"
    ).fullmatch(code):
        return True
    return (code.isupper() and len(code) < 3) or not is_plain(code.split()[-1])
