"""What each arm label of a paper stands for."""

import re
from collections import defaultdict
from dataclasses import replace

from litmake.engines.extractive.reading.labels import Label, definitions, labels_in
from litmake.engines.extractive.reading.names import Names
from litmake.engines.extractive.reading.rivals import DOSE
from litmake.engines.extractive.reading.treatments import Treatment, combine
from litmake.engines.extractive.reading.wording import has, pattern, words
from litmake.text.normalise import shorten

_FILLER = (
    r"^(?:\W|(?:and|or|to|versus|<counted>|<given>)\b)+"
    r"|(?<![ ,;.(\[])(?:[ ,;.(\[]|\b(?:and|or|while|whereas|the|in)\b)+$"
)
_Described = list[tuple[Treatment, str]]


class Meanings:
    def __init__(self, names: Names, tested: list[Treatment], title: str, texts: list[str]) -> None:
        """`tested` holds the options that the paper is about; `texts` may define labels."""
        self._names, self._title = names, title.lower()
        self._only = tested[0] if len(tested) == 1 else None
        said: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            for code, meaning in definitions(text, self.labels_in(text)):
                said[code].append(meaning)
        self.defined = {code: self._resolve(code, meanings) for code, meanings in said.items()}
        self.defined |= self._doses(said)

    def labels_in(self, text: str) -> list[Label]:
        """Without the "D" of "vitamin D group" and others that only end a name."""
        labels = labels_in(text)
        names = self._names.find(text) if labels else []
        return [label for label in labels if not any(n.start < label.start < n.end for n in names)]

    def of(self, code: str) -> Treatment:
        return self.defined.get(code) or self._by_itself(code)

    def is_prominent(self, name: str) -> bool:
        return name in self._names.rivals or name.lower() in self._title

    def _by_itself(self, code: str) -> Treatment:
        if named := self._names.describe(code):
            found = (mention.treatment for mention in self._names.find(code))
            return next((given for given in found if given == named), named)
        if words("control", "control_code").fullmatch(code) or pattern(r"<withheld>-").match(code):
            return Treatment()
        if self._only and words("treated", "both").fullmatch(code):
            return replace(self._only, label=code)
        for level in ("high", "low"):
            if self._only and has(f"{level}_dose", code):
                return replace(self._only, dose=f"at the {level} dose")
        return Treatment(known=False, label=code)

    def _resolve(self, code: str, meanings: list[str]) -> Treatment:
        own = self._by_itself(code)
        described = [(given, text) for text in meanings if (given := self._describe(text))]
        having = [entry for entry in described if entry[0].option]
        lacking = [entry for entry in described if not entry[0].option]
        # A label that is a name says more than its definition; one like "switching" does not.
        if not described or (self._names.describe(code) and not code.endswith("ing")):
            given_too = replace(having[0][0], member=own.member) if having and own.option else own
            return combine(own, given_too)
        if own == Treatment():
            having = [entry for entry in having if entry[0].dose and has("control", code)]
        # The first definition, usually the abstract's, breaks a tie.
        if having and (own.option or len(having) + bool(described[0][0].option) > len(lacking)):
            return self._with_option(code, own, having)
        return self._without_option(code, own, *lacking[0]) if lacking else own

    def _with_option(self, code: str, own: Treatment, having: _Described) -> Treatment:
        given, text = next((entry for entry in having if len(entry[1]) < 200), having[0])
        dose = own.dose or next((other.dose for other, _ in having if other.dose), "")
        others = tuple(dict.fromkeys(name for other, _ in having[:2] for name in other.others))
        return replace(given, dose=dose, others=others, label=code, meaning=_tidied(text))

    def _without_option(self, code: str, own: Treatment, given: Treatment, text: str) -> Treatment:
        """What the title or the results name is a treatment; the rest may be a diluent."""
        is_control = has("control", code)
        others = tuple(name for name in given.others if self.is_prominent(name))
        if is_control and has("usual", text):
            others = ()
        if own.option and not others:
            return own
        if not (others or is_control or has("inert", text)):
            others = given.others
        return replace(given, others=others, label=code, meaning=_tidied(text))

    def _describe(self, text: str) -> Treatment | None:
        given = self._names.describe(text)
        if given is None and re.match(r"\W*(?:or |and |the )*[Cc]ontrol\b", text):
            return Treatment()
        if given and not given.option and re.search(r"\bplacebo\b", text):
            return Treatment()
        return given

    def _doses(self, said: dict[str, list[str]]) -> dict[str, Treatment]:
        """Arms that are defined by an amount alone are doses of what the paper is about."""
        doses = {
            code: dose[0]
            for code, (meaning, *_) in said.items()
            if not (code.islower() or self._names.describe(meaning) or self.defined[code].others)
            if (dose := pattern(DOSE).search(meaning[:40]))
        }
        if self._only is None or len(set(doses.values())) < 2:
            return {}
        return {
            code: replace(self._only, dose=dose, label=code, meaning=f"{self._only.member} {dose}")
            for code, dose in doses.items()
        }


def _tidied(meaning: str) -> str:
    meaning = re.sub(r"[(\[]?\b[nN] ?= ?\d+[)\]]?|\(\)", "", meaning)
    meaning = pattern(_FILLER).sub("", meaning.partition(". *")[0])
    if meaning.count("(") != meaning.count(")"):
        meaning = re.sub(r"[()]", " ", meaning)
    return shorten(" ".join(meaning.split()), 90)
