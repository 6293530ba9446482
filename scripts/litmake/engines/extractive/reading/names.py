"""The names under which a paper speaks of the options, and of what else it gives."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from litmake.engines.extractive.reading.treatments import Treatment, combine
from litmake.engines.extractive.reading.wording import blank, has, listed, pattern, words
from litmake.records.question import Concept
from litmake.text.terms import STOP_WORDS, Terms, stem, stems

DOSE = r"(?<![\w.])\d[\d.,]*(?: 000)? ?<unit>(?:[/.·] ?(?:kg|ha|day|d|h|hr|min))*(?![A-Za-z])"
_WORD = re.compile(r"[^\W\d_][^\W_]*(?:-\d\w*)?")
_NAME = r"(?P<name>[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,2})"
_LEAD = r"(?:(?:that|those|in|of|with|for|the|an?|to|did|receiving|given|on) )*"
# Where a name is surely a treatment, and where it is one if the design speaks of it too.
_SURE = rf"\b(?:(?:than|<against>) (?:with|under|using)|<beats>|<trails>) (?:the |an? )?{_NAME}"
_AFTER_AGAINST = rf"\b(?!over|against|with respect)<against> {_LEAD}{_NAME}"
_BEFORE_ARM = rf"\b{_NAME} <arm>\b"
_DOSED = (rf"\b{_NAME} \(?{DOSE}", rf"{DOSE}\)? (?:of )?{_NAME}")
_OFFERED = rf"\b(?:or|either|<given>|<combined>) (?:an? )?{_NAME}"


class Mention(NamedTuple):
    treatment: Treatment
    start: int
    end: int


@cache
def _plain_stems() -> frozenset[str]:
    return frozenset(stems(listed("plain")))


@lru_cache(maxsize=50_000)
def is_plain(word: str) -> bool:
    """Whether a word is too general to name a treatment."""
    lists = ("arm", "inert", "control", "treated", "given", "allocated", "measure", "more", "less",
             "rose", "fell", "improved", "changed", "alike", "differs", "against", "turn",
             "significant", "counted", "combined", "unit", "better", "worse", "beats")  # fmt: skip
    return (
        word.lower() in STOP_WORDS
        or stem(word) in _plain_stems()
        or (word.islower() and word.endswith(("ly", "ed")))
        or words(*lists).fullmatch(word) is not None
    )


class Names:
    """Finds options and other treatments by name."""

    def __init__(
        self, options: list[Concept], design: list[str], results: list[str], short: dict[str, str]
    ) -> None:
        """`design` is the title and what says who got what; `short` the abbreviations."""
        self._meaning: dict[str, Treatment] = {}
        for option in options:
            for term in option.terms:
                member = term if term in option.members else option.name
                self._meaning.setdefault(term, Treatment(option.name, member))
        self._terms = Terms(self._meaning)
        self._short = short
        self._learn(self._aliases(" ".join(design), " ".join(results)))
        self.rivals = self._rivals(design, results)
        """Treatments that the results set against something."""
        others = [*self.rivals, *self._dosed(design, results)]
        self._learn({name: Treatment(others=(self._spelt_out(name),)) for name in others})
        codes = {code: self.describe(long) for code, long in short.items() if len(long.split()) < 5}
        self._learn({
            code: replace(given, label=code, meaning=short[code])
            for code, given in codes.items()
            if given and self._is_all_names(short[code])
        })  # fmt: skip

    def find(self, text: str) -> list[Mention]:
        found = []
        for hit in self._terms.find(text):
            given = self._meaning[hit.term]
            if given.label and text[hit.start : hit.end].lower() != hit.term.lower():
                continue
            if given.label and len(hit.term) < 4 and text[hit.start : hit.end].islower():
                continue
            before = text[max(hit.start - 30, 0) : hit.start]
            if denied := pattern(r"\b<withheld>[ -](?:receive |given |any )?$").search(before):
                found.append(Mention(Treatment(), hit.start - len(denied[0]), hit.end))
            elif pattern(r"[ -](?:placebo|free)\b").match(text, hit.end):
                found.append(Mention(Treatment(), hit.start, hit.end))
            else:
                found.append(Mention(given, hit.start, hit.end))
        return found

    def describe(self, text: str) -> Treatment | None:
        """All that a phrase names, taken as given together. None if it names nothing."""
        mentions = self.find(text)
        given = Treatment() if mentions or has("inert", text) else None
        for mention in mentions:
            named = replace(mention.treatment, label="", meaning="")
            if named.option:
                named = replace(named, dose=dose_beside(text, mention))
            is_vaguer = given and named.option and given.member == given.option
            given = combine(named, given) if given and is_vaguer else combine(given or named, named)
        return given

    def _learn(self, more: dict[str, Treatment]) -> None:
        taken = {tuple(stems(term)) for term in self._meaning}
        self._meaning |= {t: given for t, given in more.items() if tuple(stems(t)) not in taken}
        self._terms = Terms(self._meaning)

    def _is_all_names(self, text: str) -> bool:
        mentions = self.find(text)
        rest = blank(text, [(m.start, m.end) for m in mentions])
        if len(mentions) == 1 and mentions[0].treatment.option and mentions[0].start == 0:
            return not has("measure", rest)
        return all(is_plain(word) for word in _WORD.findall(rest))

    def _aliases(self, design: str, results: str) -> dict[str, Treatment]:
        """Short forms that go undefined: "DEX", "L. reuteri", a code that follows the name."""
        found = {}
        for mention in self.find(design):
            name, given = design[mention.start : mention.end], mention.treatment
            if not given.option:
                continue
            species = re.match(r" ([a-z]{4,})\b", design[mention.end : mention.end + 30])
            if name.istitle() and species and f"{name[0]}. {species[1]}" in results:
                found[f"{name[0]}. {species[1]}"] = given
            if name.istitle() and len(parts := name.split()) == 2 and len(parts[1]) > 3:
                found[f"{name[0]}. {parts[1]}"] = given
            code = pattern(r"(?: [a-z]{4,})? \(?([A-Z][A-Za-z]*[#-]?\d+)\b").match(
                design, mention.end
            )
            if code and len(code[1]) > 3:
                found[code[1]] = replace(
                    given, label=code[1], meaning=name + code[0].replace("(", "")
                )
        for word in dict.fromkeys(re.findall(r"\b[A-Z][A-Za-z]{2,4}\b", results)):
            for term, given in self._meaning.items():
                clipped = len(term) > len(word) + 3 and term.lower().startswith(word.lower())
                if clipped and word not in self._short and " " not in term and not is_plain(word):
                    found[word] = replace(given, label=word, meaning=term)
        return found

    def _rivals(self, design: list[str], results: list[str]) -> list[str]:
        said, found = " . ".join(design), " . ".join(results)
        named = Counter(self._named(_AFTER_AGAINST, f"{design[0]} . {found}"))
        named.update(self._named(_BEFORE_ARM, f"{said} . {found}", from_end=True))
        planned = set(stems(said))
        rivals = [name for name in named if set(stems(name)) <= planned]
        return list(dict.fromkeys([*rivals, *self._named(_SURE, found)]))

    def _dosed(self, design: list[str], results: list[str]) -> list[str]:
        said = " . ".join(design)
        names = [*self._named(_DOSED[0], said, from_end=True), *self._named(_DOSED[1], said)]
        titled = set(stems(design[0]))
        names += [name for name in self._named(_OFFERED, said) if set(stems(name)) <= titled]
        seen = Counter(stems(" ".join([said, *results])))
        return [name for name in dict.fromkeys(names) if seen[stems(name)[0]] > 1]

    def _named(self, template: str, text: str, from_end: bool = False) -> Iterator[str]:
        """The run of uncommon words at one end of each match."""
        for match in pattern(template).finditer(text):
            if self._terms.occur_in(match["name"]):
                continue
            tokens = _WORD.findall(match["name"])
            run: list[str] = []
            for word in reversed(tokens) if from_end else tokens:
                if is_plain(word) or len(word) < 3:
                    break
                run.append(word.lower() if word.istitle() else word)
            name = " ".join(reversed(run) if from_end else run)
            if "-" in match["name"] and name.lower() not in match["name"].lower():
                yield from run
            elif name and not (from_end and name.isupper() and name not in self._short):
                yield name

    def _spelt_out(self, name: str) -> str:
        long = self._short.get(name, name)
        return long.lower() if long[1:].islower() else long


def dose_beside(text: str, mention: Mention) -> str:
    after = pattern(rf"(?: [a-z.]+){{0,5}}? \(?({DOSE})").match(text, mention.end)
    before = pattern(rf"({DOSE})(?: [a-z.]+){{0,2}} $").search(text[: mention.start][-40:])
    found = before if before and not (after and after.start(1) - mention.end < 3) else after
    return found[1] if found else ""
