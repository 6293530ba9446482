"""A paper's arms: what each was given, and where a sentence mentions one."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from litmake.engines.extractive.reading.labels import definitions, labels_in
from litmake.engines.extractive.reading.names import DOSE, Mention, Names, dose_beside
from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.treatments import Contrast, Treatment, combine, contrast
from litmake.engines.extractive.reading.wording import has, pattern, words
from litmake.records.question import Concept
from litmake.text.normalise import shorten

_JOINED = rf"\)?(?: \(?{DOSE}\)?)? ?(?:[+/:(–-]|-?<combined>-?|) ?(?:{DOSE} )?"
_ADDED = rf"(?: \(?{DOSE}\)?)? ?(?:[+/–-]|-?<combined>-?) ?(?:{DOSE} )?(?:[a-z]+ )?"
_BARE_CONTROL = r"\b(?:<inert>|[Cc]ontrols|(?:(?<=the )|(?<=than )|(?<=vs )|(?<=vs\. )|(?<=versus )|(?<=to )|(?<=with ))control(?! of)|baselines|baseline (?:model|method|system)s?)\b(?!-controlled)"
_NOT_GIVEN = r"[ -](?:<measure>|deficien|insufficien|sufficien|intake|receptor\b)"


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
        self._shared = self._added_to([title, *(s.text for s in plan)])
        self._labels: dict[str, Treatment] = {}
        notes = [s for s in sentences if s.passage.kind == "caption"]
        used = Counter(label.code for text in results for label in labels_in(text))
        self._define([s.text for s in (*plan, *notes)], used)
        self.arms = self._arms(used, summary)
        """Every arm, as far as the paper makes them known."""

    def contrast(self, one: Treatment, other: Treatment) -> tuple[Contrast, int] | None:
        return contrast(one, other, self._shared, self._order)

    def mentions(self, text: str) -> list[Mention]:
        """Arms from left to right. Names joined as in "A plus B" are one arm."""
        found = [
            Mention(
                self._labels.get(label.code) or self._undefined(label.code), label.start, label.end
            )
            for label in labels_in(text)
        ]
        bare = [Mention(Treatment(), *m.span()) for m in pattern(_BARE_CONTROL).finditer(text)]
        if len(self._tested) == 1:
            bare += [
                Mention(self._tested[0], *m.span()) for m in words("own_method").finditer(text)
            ]
        for code, given in self._labels.items():
            if len(code) > 1 and not code.islower() and code in text and code.strip("IV"):
                spans = re.finditer(rf"(?<![\w/-]){re.escape(code)}(?![\w/-]|\.\d)", text)
                bare += [Mention(given, *match.span()) for match in spans]
        for mention in self._names.find(text):
            if not pattern(_NOT_GIVEN).match(text, mention.end) and self._is_arm(mention.treatment):
                dose = dose_beside(text, mention) if mention.treatment.option else ""
                bare.append(mention._replace(treatment=replace(mention.treatment, dose=dose)))
        for mention in bare:
            clash = [m for m in found if m.start < mention.end and mention.start < m.end]
            if len(clash) == 1 and mention.start < clash[0].start and mention.treatment.known:
                found[found.index(clash[0])] = mention._replace(end=max(clash[0].end, mention.end))
            elif not clash:
                found.append(mention)
        return _joined(sorted(found, key=lambda mention: mention.start), text)

    def _is_arm(self, given: Treatment) -> bool:
        """A name that is only ever dosed, like a rescue drug, marks no arm."""
        rivals = (self._names.describe(name) for name in self._names.rivals)
        return bool(given.option) or any(r and r.others == given.others for r in rivals)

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
                is_added = pattern(_ADDED).fullmatch(text, one.end, other.start)
                if is_added and (one.treatment.option or other.treatment.option):
                    shared.update(one.treatment.others, other.treatment.others)
        return frozenset(shared)

    def _define(self, texts: list[str], used: Counter[str]) -> None:
        said: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            for code, meaning in definitions(text, labels_in(text)):
                said[code].append(meaning)
        for code in dict.fromkeys([*said, *used]):
            self._labels[code] = self._resolve(code, said[code])
        # Arms that differ only in a number are doses of what the paper is about.
        if len(self._tested) == 1 and not any(t.option for t in self._labels.values()):
            for code, meanings in said.items():
                dose = pattern(DOSE).search(" ".join(meanings))
                if dose and not self._labels[code].known:
                    self._labels[code] = replace(
                        self._tested[0], dose=dose[0], label=code, meaning=dose[0]
                    )

    def _resolve(self, code: str, meanings: list[str]) -> Treatment:
        own = self._undefined(code)
        described = [(given, text) for text in meanings if (given := self._describe(text))]
        if not described or has("inert", code) or (own.option and self._names.find(code)):
            extra = [g for g, _ in described if g.option == own.option and own.option]
            return combine(own, extra[0]) if extra else own
        with_option = [entry for entry in described if entry[0].option]
        first_has = bool(described[0][0].option)
        if len(with_option) * 2 > len(described) or (
            len(with_option) * 2 == len(described) and first_has
        ):
            described = with_option
        else:
            described = [entry for entry in described if not entry[0].option]
        given, text = described[0]
        if own.others and not given.option:
            return own
        if given.option:
            dose = next((g.dose for g, _ in described if g.dose), own.dose)
            others = tuple(dict.fromkeys(name for g, _ in described for name in g.others))
            given = replace(given, dose=dose, others=others)
        return replace(given, label=code, meaning=_tidied(text))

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
        if has("control", code) or code.lower() in ("con", "ctrl", "ctl"):
            return Treatment()
        if len(self._tested) == 1:
            if has("treated", code):
                return replace(self._tested[0], label=code, meaning=self._tested[0].member)
            if has("high_dose", code) or has("low_dose", code):
                level = "high" if has("high_dose", code) else "low"
                return replace(self._tested[0], dose=f"at the {level} dose")
        return Treatment(known=False, label=code)

    def _arms(self, used: Counter[str], summary: list[str]) -> list[Treatment]:
        arms = [t for code, t in self._labels.items() if t.known and used[code] > (not t.meaning)]
        if len({t for t in arms if t.option}) > 1 and all(t.option for t in arms):
            return list(dict.fromkeys(arms))
        if not any(t.option for t in arms):
            if len({t for t in arms if t.meaning}) > 1:
                return []
            arms += self._tested
        if all(t.option for t in arms):
            arms += [
                m.treatment
                for text in summary
                for m in self.mentions(text)
                if m.treatment.known and not m.treatment.option
            ]
            arms += [Treatment() for text in summary if re.search(r"(?i)\bplacebo", text)]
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
