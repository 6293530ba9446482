"""Names of people and organisations, however a database or a title page writes them."""

import re

from litmake.records.csl import Name
from litmake.text.normalise import tidy

_PARTICLE = re.compile(
    r"v[ao]n|vander|de[lnr]?|dell[ae]|degli|d[aio]s?|du|l[ae]|los|te[nr]?|zu[mr]?|op|het|'t|af"
    r"|[ae]l|(?-i:bin)|ibn|st\.?",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|2nd|3rd|[4-9]th)\.?")
_DEGREE = re.compile(r",\s?(?:Ph\.? ?D|[MB]Sc|DPhil|MBBS|MPH|PharmD|DrPH)\b\.?")
_TITLE = re.compile(r"^(?:(?:Dr|Prof|Professor|Mrs?|Ms)\.? )+(?=\S+ \S)")
_GROUP = re.compile(
    r"\b(?:(?:group|team|network|committee|council|association|foundation|institute|cent(?:er|re)"
    r"|world|organi[sz]ation|department|commission|service|nation|project|program(?:me)?|laboratory"
    r"|investigator|collaborator|collaboration|triall?ist|contributor|author|member|researcher)s?"
    r"|consortium|collaborative|society|agency|administration|ministry|university|college|academy"
    r"|federation|alliance|initiative|office|bureau|panel|task ?force|working party|study|trial"
    r"|corporation|company|inc|ltd|llc|gmbh|national|international|research|hospital|authority"
    r"|grup+[oe]|groupe|soci[eé]t[eéà]|sociedade?|gesellschaft|instituto?|universi[dt]\w+"
    r"|minist[eéè]r\w+)\b|(?-i: (?:of|for|the) )|委员会|学会|协会|研究[所院组]|大学|协作组|課題組",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"\[?(?:et\.? al|others|anon(?:ymous)?|n/a|unknown|no authors?\b.*)\.?\]?|[\W\d_]*",
    re.IGNORECASE,
)
_ET_AL = re.compile(r",? et\.? al\.?$")
_AND = re.compile(r"(,? (?:and|AND|&) )")
# "Adeli K.Lewis G. F.": what is left of a list whose line breaks were lost.
_RUN_TOGETHER = re.compile(r"(?:(?<=\b[^\W\d]\.)|(?<=Jr\.))(?=[^\W\d][\w'’])(?![A-Z]+\b\.)")
_GLUED_INITIALS = re.compile(r"(?:^|(?<=, ))((?:[A-Z]\.){1,4})(?=[A-Z][a-z]+(?:$|,| and ))")
_SURNAME_FIRST = re.compile(r"^\w[^.]+[ ,]\w\.")
_FAMILY_FIRST = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af ]+")


def parse_name(text: str) -> Name:
    """One name. It is blank if the text names nobody, as "et al." does."""
    text = _TITLE.sub("", _DEGREE.sub("", tidy(text))).strip("; ")
    text = _GLUED_INITIALS.sub(r"\1 ", text)
    if _NOBODY.fullmatch(text):
        return Name()
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if _is_group(pieces):
        return Name(literal=text.rstrip(", "))
    pieces, suffix = _without_suffix(pieces)
    if len(pieces) == 1 or (pieces[0].islower() and _PARTICLE.fullmatch(pieces[0])):
        family, given = _divide(" ".join(pieces).split())
    else:
        family, given = pieces[0].split(), " ".join(pieces[1:]).split()
        while len(given) > 1 and given[-1].islower() and _PARTICLE.fullmatch(given[-1]):
            family.insert(0, given.pop())
    return Name(family=" ".join(family), given=_dotted(given), suffix=suffix)


def parse_names(text: str) -> list[Name]:
    """A list of names, parted by semicolons, "and" or commas."""
    text = _ET_AL.sub("", _DEGREE.sub("", tidy(text)))
    text = _GLUED_INITIALS.sub(r"\1 ", text)
    if _SURNAME_FIRST.search(text) and not re.search(r"[;|]| and ", text):
        text = _RUN_TOGETHER.sub(";", text)
    runs = [run for part in re.split("[;；、，|]", text) for run in _split_at_and(part.strip())]
    if ";" not in text and "|" not in text:
        runs = [name for run in runs for name in _split_at_commas(run)]
    return [name for name in map(parse_name, runs) if name.surname]


def _is_group(pieces: list[str]) -> bool:
    """A person may be called "Service, R. F." or "Study J"."""
    words = " ".join(pieces).split()
    if not _GROUP.search(" ".join(words)):
        return False
    if len(pieces) == 2 and " " not in pieces[0]:
        return len(words) > 3 or bool(_GROUP.search(pieces[1]))
    return len(words) != 2 or not any(_is_initials(word) and len(word) < 3 for word in words)


def _is_initials(word: str) -> bool:
    letters = re.sub(r"[.\-‐]", "", word)
    if "." in word and all(len(part) < 2 for part in re.split(r"[.\-‐]", word)):
        return letters[:1].isupper()
    short = len(letters) <= 3 or (len(letters) <= 5 and not re.search("[^B-DF-HJ-NP-TV-XZ]", word))
    return letters.isalpha() and letters.isupper() and short


def _without_suffix(pieces: list[str]) -> tuple[list[str], str]:
    """ "Smith II" and "Smith, IV" have initials, so a numeral needs a given name beside it."""
    words = [(n, word) for n, piece in enumerate(pieces) for word in piece.split()]
    for place, (_, word) in enumerate(words):
        if place and _SUFFIX.fullmatch(word) and (len(words) > 2 or not word.isupper()):
            del words[place]
            kept = (" ".join(w for n, w in words if n == piece) for piece in range(len(pieces)))
            return [piece for piece in kept if piece], word
    return pieces, ""


def _divide(words: list[str]) -> tuple[list[str], list[str]]:
    """The family and given names of a name that has no comma."""
    if len(words) == 1 or _FAMILY_FIRST.fullmatch(" ".join(words)):
        return words[:1], words[1:]
    if _is_initials(words[-1].rstrip(".")) and "." not in words[0]:
        end = len(words) - 1
        while end > 1 and _is_initials(words[end - 1]) and len(words[end - 1].strip(".")) == 1:
            end -= 1
        if end > 1 or len(words[0]) > 1 or len(words[-1]) == 1:
            return words[:end], words[end:]
    if words[0].isupper() and not _is_initials(words[0]) and words[-1].istitle():
        return words[:1], words[1:]
    if words[0].islower() and _PARTICLE.fullmatch(words[0]):
        return words, []
    start = next((n for n in range(1, len(words)) if _PARTICLE.fullmatch(words[n])), -1)
    return words[start:], words[:start]


def _dotted(given: list[str]) -> str:
    """ "JA" as "J. A.", or a citation style would take it for one name and print "J."."""
    if len(given) == 1 and given[0].rstrip(".").isalpha() and _is_initials(given[0]):
        return " ".join(f"{letter}." for letter in given[0].rstrip("."))
    return " ".join(given)


def _split_at_and(text: str) -> list[str]:
    """ "Food and Drug Administration" stays whole."""
    first, *rest = _AND.split(re.sub(r"^(?:and|&) ", "", text))
    runs = [first]
    for joint, right in zip(rest[::2], rest[1::2], strict=True):
        left = runs[-1][-200:]
        personal = re.search(r",|\.|^[Tt]he ", right) or _is_initials(right.rpartition(" ")[2])
        unfinished = re.search(r" (?:of|for|on) ", left.rpartition(",")[2])
        if not personal and (unfinished or (" " not in left and _GROUP.search(right))):
            runs[-1] += joint + right
        else:
            runs.append(right)
    return runs


def _split_at_commas(text: str) -> list[str]:
    """A comma parts two people in "Smith JA, Lee B" and one person's names in "Smith, J. A."."""
    names: list[str] = []
    open_ended = False
    for piece in filter(None, map(str.strip, text.split(","))):
        if names and (_SUFFIX.fullmatch(piece) or re.fullmatch(r"(?:Inc|Ltd|LLC)\.?", piece)):
            names[-1] += f", {piece}"
        elif open_ended and _completes(names[-1], piece):
            names[-1] += f", {piece}"
            open_ended = False
        else:
            names.append(piece)
            words = piece.rstrip(".").split()
            open_ended = len(words) == 1 or not any(map(_is_initials, words))
    return names


def _completes(family: str, given: str) -> bool:
    """Whether `given` holds the given names of `family`, and is not the next person."""
    if _FAMILY_FIRST.fullmatch(family):
        return len(family) == 1
    words = given.split()
    if all(map(_is_initials, words)):
        return True
    if _GROUP.search(family) or _GROUP.search(given):
        return False
    core = [w for w in family.split() if not _PARTICLE.fullmatch(w) and not _SUFFIX.fullmatch(w)]
    return len(core) == 1 or len(words) == 1 or _is_initials(words[-1])
