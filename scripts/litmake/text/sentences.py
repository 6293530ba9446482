"""Splitting scholarly prose into sentences."""

import re

_BOUNDARY = re.compile(r"""[.!?]["”’')\]]*(?:\[\d[\d,;\s–-]*\])*(?=\s+["“‘'(\[]?(\w+))|[。！？]""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|v|cf|e\.g|i\.e|i\.v|figs?|tab|eqs?|refs?|approx|ca|dr|prof|mrs?|st|vol|pp?"
    r"|inc|ltd|co|suppl|spp?|subsp)|(?:\b[A-Z]\.)+[A-Z])$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(r"\b(?:al|nos?|resp|min|max)$", re.IGNORECASE)
_LONGEST_BRACKET = 300


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence. Together they cover all of the text but white space."""
    spans, start = [], 0
    for match in _BOUNDARY.finditer(text):
        if _ends_sentence(text, start, match):
            spans.append((start, match.end()))
            start = match.end()
    spans.append((start, len(text)))
    trimmed = []
    for start, end in spans:
        piece = text[start:end]
        if piece.strip():
            trimmed.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return trimmed


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    following = match.group(1)
    if following is None:
        return True
    if following.islower() and following[0].isalpha():
        return False
    before = text[max(start, match.start() - 12) : match.start()]
    if _ABBREVIATION.search(before) or (following[0].isdigit() and _BEFORE_NUMBER.search(before)):
        return False
    recent = text[max(start, match.end() - _LONGEST_BRACKET) : match.end()]
    ahead = text[match.end() : match.end() + _LONGEST_BRACKET]
    return not (recent.count("(") > recent.count(")") and ")" in ahead.partition("(")[0])
