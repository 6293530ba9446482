"""The little of a paper's unread parts that a reader of its results needs."""

import re

from litmake.records.papers import Passage
from litmake.text.sentences import split_sentences
from litmake.text.terms import Terms

ROOM = 5000
"""In characters."""

_ASSIGNS = re.compile(r"\b(?:randomi[sz]|randomly|assign|allocat|divided|enrol|recruit)", re.I)
_ARMS = re.compile(r"\b(?:groups?|arms?|placebo|sham|controls?|conditions?|baselines|n ?=)", re.I)
_LIMITS = re.compile(r"\blimitations?\b", re.I)
_WHO_WAS_LEFT_OUT = re.compile(r"\bexclusion criteria|\bexcluded (?:were|if)", re.I)
_SHORT_FORM = re.compile(r"\(([A-Za-z][\w-]{0,11})[),;]")


def defining_sentences(
    background: list[Passage], read: list[Passage], options: list[str]
) -> list[Passage]:
    """Those that best define arms, sizes and the abbreviations used in `read`, in their order."""
    used = {w for p in read for w in re.findall(r"[\w-]+", p.text) if not w.islower()}
    names = Terms(options)

    def worth(sentence: Passage) -> int:
        text, is_design = sentence.text, sentence.part in ("methods", "abstract", "other")
        if _WHO_WAS_LEFT_OUT.search(text):
            return 0
        defines = 3 * any(short in used for short in _SHORT_FORM.findall(text))
        assigns, arms = bool(_ASSIGNS.search(text)), bool(_ARMS.search(text))
        if not is_design:
            return defines + 2 * bool(_LIMITS.search(text))
        return defines + 4 * assigns + 2 * arms + 3 * names.occur_in(text)

    sentences = [
        Passage(text=text, part=passage.part)
        for passage in background
        if passage.kind != "row"
        for text in split_sentences(passage.text)
    ]
    scores = [worth(sentence) for sentence in sentences]
    kept, room = [], ROOM
    for at in sorted(range(len(sentences)), key=lambda at: -scores[at]):
        if scores[at] and len(sentences[at].text) <= room:
            kept.append(at)
            room -= len(sentences[at].text)
    return [sentences[at] for at in sorted(kept)]
