"""Signposts: the only sentences that an engine may write without a citation.

A signpost speaks of the text, as a preview or a transition does. It is made of a closed list of
words and of the names of topics, and it speaks of results only inside an open question.
"""

import re

from litmake.checks.corpus import Corpus
from litmake.checks.lexicon import links
from litmake.text.terms import Terms, stem

_TOPIC = "\0"
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_STOPS = {*".:;"}
_MARKS = {*_STOPS, *",-()", _TOPIC}


def signpost_fault(text: str, corpus: Corpus) -> str:
    """Why a sentence is no signpost, if it is none."""
    lists = corpus.lexicon.signposts
    tokens = _TOKEN.findall(without_topics(text, corpus, _TOPIC))
    if links(text, corpus.topics) or lists["anchors"].isdisjoint(map(stem, tokens)):
        return "it does not speak of the text itself"
    leads_on = lists["questions"] | lists["presented"]
    asking = of_evidence = False
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        kinds = {kind for kind, words in lists.items() if stem(token) in words}
        asking = "questions" in kinds or (asking and token not in _STOPS)
        of_evidence = (
            token == _TOPIC or "evidence" in kinds or (of_evidence and token not in _MARKS)
        )
        if of_evidence and "copulas" in kinds and not asking and stem(after) not in leads_on:
            return f'with "{token}" it says something of the evidence'
        if token in _MARKS or (asking and "asked" in kinds):
            continue
        if not kinds - {"asked"}:
            return f'"{token}" is no word of a preview or a transition'
        if before == _TOPIC and kinds <= {"words", "asked", "copulas", "evidence", "presented"}:
            return f'with "{token}" it says something of a topic'
    return ""


def without_topics(text: str, corpus: Corpus, mark: str) -> str:
    """`mark` stands for each topic's name, and for nothing else."""
    text = text.replace(mark, "?")
    for hit in reversed(Terms(sorted(corpus.topics)).find(text)):
        text = f"{text[: hit.start]} {mark} {text[hit.end :]}"
    return text
