"""A paper's arms: what each was given, and where a sentence mentions one."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

from litmake.engines.extractive.reading.labels import Label, definitions, labels_in
from litmake.engines.extractive.reading.names import Mention, Names, dose_beside
from litmake.engines.extractive.reading.rivals import DOSE
from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.treatments import (
    Contrast,
    Treatment,
    amount,
    combine,
    contrast,
)
from litmake.engines.extractive.reading.wording import has, pattern, words
from litmake.records.question import Concept
from litmake.text.normalise import shorten

_JOINED = rf"\)?(?: \(?{DOSE}\)?)? ?(?:[+/:(–-]|-?<combined>-?|) ?(?:{DOSE} )?"
_ADDED = rf"(?: \(?{DOSE}\)?)? ?(?:[+/–-]|-?<combined>-?) ?(?:{DOSE} )?(?:[a-z]+ )?"
_BARE_CONTROL = r"\b(?:<inert>|[Cc]ontrols|(?:(?<=the )|(?<=than )|(?<=vs )|(?<=vs\. )|(?<=versus )|(?<=to )|(?<=with )|(?<=and ))[Cc]ontrol(?! of)|(?<=than )without(?=\W*$| it\b)|baselines|(?<=than the )baseline(?! (?:val|lev|sco|meas))|baseline (?:model|method|system)s?)\b(?!-controlled|-adjusted|-corrected)"
_NOT_GIVEN = r"[ -](?:<measure>\b|deficien|insufficien|sufficien|intake|receptor\b)"


class Design:
    def __init__(
        self, options: list[Concept], title: str, sentences: list[Sentence], short: dict[str, str]
    ) -> None:
        self._order = [term for option in options for term in option.terms]
        early = [s for s in sentences if s.passage.part in ("abstract", "methods", "other")]
        plan = [s for s in early if has("allocated", s.text) or has("arm", s.text)]
        plan = [s for s in plan if not (has("significant", s.text) or has("others_work", s.text))]
        summary = [title, *(s.text for s in plan if s.in_summary)]
        results = [
            s.text
            for s in sentences
            if s.passage.part not in ("introduction", "methods", "discussion")
        ]
        self._names = Names(options, [title, *(s.text for s in plan)], results, short)
        self._tested = self._options_in([title]) or self._options_in(summary)
        self.subject = self._tested[0].option if self._tested else options[0].name
        """The option that the paper is most plainly about."""
        self._title = title
        self._shared = self._added_to([title, *(s.text for s in plan)])
        self._labels: dict[str, Treatment] = {}
        notes = [s for s in sentences if s.passage.kind == "caption"]
        used = Counter(label.code for text in results for label in self._labels_in(text))
        self._define([s.text for s in (*plan, *notes)], used)
        self.arms = self._arms(used, summary, [*(s.text for s in plan), *results])
        """Every arm, as far as the paper makes them known."""

    def contrast(self, one: Treatment, other: Treatment) -> tuple[Contrast, int] | None:
        return contrast(one, other, self._shared, self._order)

    def pairs(self) -> list[tuple[Treatment, Treatment]]:
        """What "between the groups" compares. Of several doses, the two ends stand for all."""
        doses = sorted((t for t in self.arms if t.dose), key=lambda t: amount(t.dose))
        inner = doses[1:-1] if len({t.member for t in doses}) == 1 else []
        return list(combinations([arm for arm in self.arms if arm not in inner], 2))

    def is_background(self, given: Treatment) -> bool:
        """Whether it is only what the option is added to."""
        return (
            bool(given.others)
            and not (given.option or given.label)
            and self._shared.issuperset(given.others)
        )

    def mentions(self, text: str) -> list[Mention]:
        """Arms from left to right. Names joined as in "A plus B" are one arm."""
        found = [
            Mention(
                self._labels.get(label.code) or self._undefined(label.code), label.start, label.end
            )
            for label in self._labels_in(text)
        ]
        bare = [Mention(Treatment(), *m.span()) for m in pattern(_BARE_CONTROL).finditer(text)]
        if len(self._tested) == 1:
            bare += [
                Mention(self._tested[0], *m.span()) for m in words("own_method").finditer(text)
            ]
            for match in pattern(rf"({DOSE})(?: dose)? <arm>\b").finditer(text):
                if not any(
                    match.start() - 3 < m.end <= match.start() for m in self._names.find(text)
                ):
                    found.append(Mention(replace(self._tested[0], dose=match[1]), *match.span()))
        for code, given in self._labels.items():
            if len(code) > 1 and not code.islower() and code in text and code.strip("IV"):
                spans = re.finditer(rf"(?<![\w/-]){re.escape(code)}(?![\w/-]|\.\d)", text)
                bare += [Mention(given, *match.span()) for match in spans]
        for mention in self._names.find(text):
            if not pattern(_NOT_GIVEN).match(text, mention.end) and self._is_arm(mention.treatment):
                dose = dose_beside(text, mention) if mention.treatment.option else ""
                bare.append(mention._replace(treatment=replace(mention.treatment, dose=dose)))
        for mention in bare:
            if not any(m.start < mention.end and mention.start < m.end for m in found):
                found.append(mention)
        return _joined(sorted(found, key=lambda mention: mention.start), text)

    def _labels_in(self, text: str) -> list[Label]:
        """Without the "D" of "vitamin D group" and others that only end a name."""
        labels = labels_in(text)
        names = self._names.find(text) if labels else []
        return [
            label for label in labels
            if not any(name.start < label.start < name.end for name in names)
        ]  # fmt: skip

    def _is_arm(self, given: Treatment) -> bool:
        """A name that is only ever dosed, like a rescue drug, marks no arm."""
        known = {*self._names.rivals, *self._shared}
        return bool(given.option) or known.issuperset(given.others)

    def _is_titled(self, given: Treatment) -> bool:
        return given.others[0].lower() in self._title.lower()

    def _options_in(self, texts: list[str]) -> list[Treatment]:
        named = [
            m.treatment for text in texts for m in self._names.find(text) if m.treatment.option
        ]
        members = [t for t in named if t.member != t.option] or named
        return list(dict.fromkeys(Treatment(t.option, t.member) for t in members))

    def _added_to(self, texts: list[str]) -> frozenset[str]:
        shared: set[str] = set()
        for text in texts:
            mentions = self._names.find(text)
            for one, other in zip(mentions, mentions[1:], strict=False):
                is_added = pattern(_ADDED).fullmatch(text, one.end, other.start) or (
                    text.endswith("combination of ", 0, one.start)
                    and text[one.end : other.start] == " and "
                )
                if is_added and (one.treatment.option or other.treatment.option):
                    shared.update(one.treatment.others, other.treatment.others)
        return frozenset(shared)

    def _define(self, texts: list[str], used: Counter[str]) -> None:
        said: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            for code, meaning in definitions(text, self._labels_in(text)):
                said[code].append(meaning)
        for code in dict.fromkeys([*said, *used]):
            self._labels[code] = self._resolve(code, said[code])
        # Arms that are defined by a number alone are doses of what the paper is about.
        doses = {
            code: dose[0]
            for code, meanings in said.items()
            if meanings and not self._names.describe(meanings[0]) and not code.islower()
            if (dose := pattern(DOSE).search(meanings[0][:40]))
        }
        if len(self._tested) == 1 and len(set(doses.values())) > 1:
            for code, amount in doses.items():
                if not self._labels[code].others:
                    self._labels[code] = replace(
                        self._tested[0], dose=amount, label=code, meaning=amount
                    )

    def _resolve(self, code: str, meanings: list[str]) -> Treatment:
        own = self._undefined(code)
        if pattern(r"<withheld>-").match(code):
            return Treatment()
        described = [(given, text) for text in meanings if (given := self._describe(text))]
        with_option = [entry for entry in described if entry[0].option]
        if not described or (self._names.describe(code) and not code.endswith("ing")):
            return (
                combine(own, replace(with_option[0][0], member=own.member))
                if own.option and with_option
                else own
            )
        if has("control", code):
            with_option = [entry for entry in with_option if entry[0].dose]
        without = [entry for entry in described if not entry[0].option]
        # The first definition, usually the abstract's, breaks a tie.
        has_option = len(with_option) + bool(described[0][0].option) / 2 > len(without)
        if with_option and (has_option or own.option):
            given, text = next((e for e in with_option if len(e[1]) < 200), with_option[0])
            dose = own.dose or next((g.dose for g, _ in with_option if g.dose), "")
            others = tuple(dict.fromkeys(name for g, _ in with_option[:2] for name in g.others))
            return replace(given, dose=dose, others=others, label=code, meaning=_tidied(text))
        if not without or (own.option and not without[0][0].others):
            return own
        given, text = without[0]
        # What the title or the results name says more than a diluent does.
        named = [
            name
            for name in given.others
            if name in self._names.rivals or name.lower() in self._title.lower()
        ]
        if has("control", code) and has("usual", text):
            named = []
        if own.option and not named:
            return own
        others = (
            tuple(named) if named or has("control", code) or has("inert", text) else given.others
        )
        return replace(given, others=others, label=code, meaning=_tidied(text))

    def _describe(self, text: str) -> Treatment | None:
        given = self._names.describe(text)
        if given is None and pattern(r"^\W*(?:or |and |the )*[Cc]ontrol\b").match(text):
            return Treatment()
        if given and not given.option and re.search(r"\bplacebo\b", text):
            return Treatment()
        return given

    def _undefined(self, code: str) -> Treatment:
        """What a label says by itself."""
        if named := self._names.describe(code):
            return next(
                (m.treatment for m in self._names.find(code) if m.treatment == named), named
            )
        if has("control", code) or words("control_code").fullmatch(code):
            return Treatment()
        if len(self._tested) == 1:
            if has("treated", code) or (has("both", code) and self._shared):
                return replace(self._tested[0], label=code, meaning=self._tested[0].member)
            if has("high_dose", code) or has("low_dose", code):
                level = "high" if has("high_dose", code) else "low"
                return replace(self._tested[0], dose=f"at the {level} dose")
        return Treatment(known=False, label=code)

    def _arms(self, used: Counter[str], summary: list[str], rest: list[str]) -> list[Treatment]:
        arms = [t for code, t in self._labels.items() if t.known and used[code] > (not t.meaning)]
        defined = [arm for arm in arms if arm.meaning]
        if len({(t.member, t.dose, t.label) for t in defined}) > 1 and all(t.option for t in arms):
            return list(dict.fromkeys(arms))
        if len({bool(t.option) for t in defined}) == 2:
            return list(
                dict.fromkeys(
                    t
                    for t in arms
                    if t.meaning or not t.others or not self.is_background(t) and self._is_titled(t)
                )
            )
        named = [m.treatment for text in summary for m in self.mentions(text) if m.treatment.known]
        if not any(t.option for t in arms):
            if len(set(defined)) > 1:
                return []
            arms += self._tested
        if all(t.option for t in arms):
            others = [t for t in named if not t.option]
            arms += [t for t in others if not self.is_background(t)] or others * (
                len({t.dose for t in arms if t.dose}) < 2
            )
            arms += [Treatment() for text in summary if has("inert", text)]
        if len(set(arms)) == 1 and any(pattern(_BARE_CONTROL).search(text) for text in rest):
            arms.append(Treatment())
        return list(dict.fromkeys(arms))


def _joined(mentions: list[Mention], text: str) -> list[Mention]:
    merged: list[Mention] = []
    for mention in mentions:
        if merged and pattern(_JOINED).fullmatch(text, merged[-1].end, mention.start):
            last = merged.pop()
            mention = Mention(combine(last.treatment, mention.treatment), last.start, mention.end)
        merged.append(mention)
    return merged


def _tidied(meaning: str) -> str:
    meaning = re.sub(r"[(\[]?\b[nN] ?= ?\d+[)\]]?", "", meaning)
    meaning = pattern(
        r"^(?:\W|and\b|or\b|patients\b|<given>\b)+|(?:[ ,;.(\[]|\b(?:and|or|while|whereas|the|in))+$"
    ).sub("", meaning)
    if meaning.count("(") != meaning.count(")"):
        meaning = re.sub(r"[()]", " ", meaning)
    return shorten(" ".join(meaning.split()), 90)
