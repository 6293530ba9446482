"""Whether an outcome is what a statement is about, or only its setting."""

import re

from litmake.engines.extractive.reading.wording import pattern

_PREPOSITION = re.compile(r"\b(?:of|in|with|for|during|after|against|into|per|using|due to|by)\b")
_NEW_PHRASE = r"[,:]|\b(?:<given>|<reports>|including|such as|regarding|based on|concerning|that)\b"
_GOVERNS = r"(?:<measure>|<amount>|<time>|<rose>|<fell>|<improved>|<changed>|<differs>)\W*$"
_SHARE_OF = r"\b(?:<measure>|<more>|<less>) (?:of )?<counted> $"
_NEAR = 4


def is_oblique(before: str, governed: bool, denied: bool) -> bool:
    """True for the "pain" of "rescue doses for pain" or of "patients with chronic pain".

    `before` runs from the last cue, arm or clause start to the outcome. `governed` says that it
    starts at a cue, and `denied` that the cue is "no difference", which takes "in" and "for".
    """
    marks = list(_PREPOSITION.finditer(before))
    if not marks:
        return False
    word, head, since = marks[-1][0], before[: marks[-1].start()], before[marks[-1].end() :]
    if not head.strip() or re.match(r" (?:regards?|respect) to", since):
        return False
    if word == "of" and len(since.split()) > 1 and since.istitle():
        return False
    if word == "with" and pattern(r"\b(?:<counted>|<arm>|those) $").search(head):
        shared = pattern(_SHARE_OF).search(head) or (governed and len(head.split()) == 1)
        return (
            not shared
            and len(since.split()) <= 2 * _NEAR
            and not pattern(r"\b<reports>\b").search(since)
        )
    if pattern(_NEW_PHRASE).search(since) or len(since.split()) > _NEAR:
        return False
    if "and" in since.split() and (governed or word in ("of", "in")):
        return False
    if word in ("in", "for") and (denied or (governed and head.split()[0] == "from")):
        return False
    if word in ("of", "in", "for"):
        return not pattern(rf"\b{_GOVERNS}").search(head) or (
            word == "of" and is_oblique(head, governed, denied) and "during" in head
        )
    return True
