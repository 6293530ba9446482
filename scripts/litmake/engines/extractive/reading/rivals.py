"""Finding the names of treatments that are no option, from where they stand in a paper."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile

from litmake.engines.extractive.reading.outcomes import vocabulary
from litmake.engines.extractive.reading.wording import has, listed, pattern, words
from litmake.text.terms import STOP_WORDS, Terms, stem, stems

DOSE = r"(?<![\w.])\d[\d.,]*(?: 000)? ?<unit>(?:[/.·] ?(?:kg|ha|day|d|hr|h|min))*(?![A-Za-z])"
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:-\d\w*)?")
_RUN = r"[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,2}"
_FOLLOWING = re.compile(_RUN)
_PRECEDING = re.compile(rf"(?<![\w-]){_RUN}$")
_LEAD = r"(?:(?:that|those|in|of|with|for|the|an?|to|did|receiving|given|on|<counted>) )*"
_SURELY_BEFORE = (
    r"\b(?:than (?:with|under|using)|(?:<beats>|<trails>)(?: by)?|(?:superior|inferior) to)"
    r" (?:the |an? )?"
)
_AGAINST = rf"\b(?!over|against|with respect)<against> {_LEAD}"
_FAVOURED = r"\b(?:<more>|<less>|<better>|<worse>) (?:with|under|using) "
_OFFERED = r"\b(?:or|either|versus|vs\.?|receiv\w+|given|<combined>|<assigned> to) (?:an? |the )?"
_GENERAL = (
    "arm", "inert", "control", "control_code", "usual", "treated", "given", "allocated", "measure",
    "more", "less", "rose", "fell", "improved", "changed", "alike", "differs", "against", "turn",
    "significant", "counted", "combined", "unit", "better", "worse", "beats",
)  # fmt: skip


@cache
def _plain_stems() -> frozenset[str]:
    return frozenset(stems(listed("plain")))


@cache
def _measured() -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(stems(term)) for o in vocabulary().values() for term in o.terms)


@lru_cache(maxsize=50_000)
def is_plain(word: str) -> bool:
    """Whether a word is too general to name a treatment."""
    return (
        word.lower() in STOP_WORDS
        or stem(word) in _plain_stems()
        or (word.islower() and len(word) > 4 and word.endswith(("ly", "ed")))
        or words(*_GENERAL).fullmatch(word) is not None
    )


class Candidates:
    def __init__(
        self, design: list[str], results: str, short: dict[str, str], known: Terms
    ) -> None:
        self._title, self._said, self._results = design[0], " . ".join(design), results
        self._short, self._known = short, known
        self._assigning = " . ".join(text for text in design if has("assigned", text))
        self._dosed = [
            *self._before(rf" \(?{DOSE}", self._said),
            *self._after(rf"{DOSE}\)? (?:of )?", self._said),
        ]
        self._offered = list(self._after(_OFFERED, self._assigning))

    def rivals(self) -> list[str]:
        """Names that are compared with something, and that the design speaks of too."""
        arms = Counter(self._before(r" (?!groups|arms)<arm>\b", f"{self._said} . {self._results}"))
        against = Counter(self._after(_AGAINST, f"{self._title} . {self._results}"))
        against.update(self._after(_FAVOURED, self._results))
        planned = set(stems(" ".join([self._title, *self._dosed, *self._offered])))
        assigned = planned.union(stems(self._assigning))
        said = set(stems(self._said))
        found = [
            *(n for n in arms if set(stems(n)) <= (said if arms[n] > 3 else planned)),
            *(n for n in against if set(stems(n)) <= (said if against[n] > 2 else assigned)),
            *self._after(_SURELY_BEFORE, self._results),
            *(n for n in self._before(r" <beats>\b", self._results) if set(stems(n)) <= said),
        ]
        return list(dict.fromkeys(found))

    def also_given(self) -> list[str]:
        seen = Counter(stems(f"{self._said} {self._results}"))
        names = dict.fromkeys([*self._dosed, *self._offered, *self._after(_OFFERED, self._title)])
        sure = set(self._dosed) & set(self._offered)
        return [name for name in names if name in sure or seen[stems(name)[0]] > 1]

    def _after(self, template: str, text: str) -> Iterator[str]:
        for mark in pattern(template).finditer(text):
            if run := _FOLLOWING.match(text, mark.end()):
                yield from self._names(run[0], 1)

    def _before(self, template: str, text: str) -> Iterator[str]:
        for mark in pattern(template).finditer(text):
            if run := _PRECEDING.search(text, max(mark.start() - 60, 0), mark.start()):
                names = self._names(run[0], -1)
                yield from (n for n in names if has("beats", mark[0]) or self._is_name(n))

    def _is_name(self, name: str) -> bool:
        """Before "group", capitals are a label unless the title has them."""
        return name.islower() or name in self._title or name in self._short.values()

    def _names(self, phrase: str, step: int) -> Iterator[str]:
        """The run of uncommon words at one end of a phrase. "A-B" names two things."""
        known = self._known.find(phrase)
        usual = pattern(r"<usual> (?!<arm>|deviation|error|care)[a-z]{4,}").match(phrase)
        if usual and step > 0 and not known and usual[0].split()[1] not in STOP_WORDS:
            more = takewhile(lambda word: not is_plain(word), phrase[usual.end() :].split())
            yield " ".join([usual[0], *more]).lower()
            return
        run: list[str] = []
        for word in list(_WORD.finditer(phrase))[::step]:
            is_known = any(hit.start < word.end() and word.start() < hit.end for hit in known)
            is_scrap = len(word[0]) < 3 and word[0] not in self._short
            if is_known or is_scrap or is_plain(word[0]):
                break
            run.append(word[0])
        joined = " ".join(run[::step])
        for name in [joined] if joined in phrase else run:
            long = self._short.get(name, name)
            long = " ".join(pattern(DOSE).sub(" ", long).split())
            if (
                stems(long)
                and len(name) > 3 * name.istitle()
                and not pattern(r"<control> <arm>").fullmatch(long)
                and not re.fullmatch(r"[A-Z]\d+", long)
                and not self._known.occur_in(long)
                and tuple(stems(long)) not in _measured()
            ):
                yield long.lower() if long[1:].islower() and not re.search(r"\d", long) else long
