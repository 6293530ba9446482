"""Quoted words inside a sentence."""

import re

_MARK = re.compile('[“”"]')


def quoted_spans(text: str) -> list[tuple[int, int]]:
    """Each outermost quotation, marks included. One that never closes runs to the end."""
    spans, start, depth, straight = [], 0, 0, False
    for mark in _MARK.finditer(text):
        char = mark.group()
        if depth == 0:
            if char != "”":
                start, depth, straight = mark.start(), 1, char == '"'
            continue
        if straight or char != '"':
            depth += 1 if char == "“" else -1
        if depth == 0:
            spans.append((start, mark.end()))
    return [*spans, (start, len(text))] if depth else spans


def quotations(text: str) -> list[str]:
    return [text[start:end].strip('“”"') for start, end in quoted_spans(text)]


def without_quotations(text: str, filler: str = " ") -> str:
    """The same length, with what is quoted filled in."""
    for start, end in quoted_spans(text):
        text = text[:start] + filler * (end - start) + text[end:]
    return text


def quote(text: str) -> str:
    """In quotation marks, without a final full stop. Inner marks become single ones."""
    inner = text.removesuffix(".").translate(str.maketrans('“”"', "‘’'"))
    return f"“{inner}”"
