"""From what an engine says of a paper to findings. Nothing of it is taken on trust."""

import re
from collections import Counter

from litmake.checks.placeholders import placeholders
from litmake.checks.quotes import MAX_QUOTE_CHARACTERS, Match, QuoteFinder
from litmake.records.findings import Dropped, Finding, Observation
from litmake.records.papers import Paper
from litmake.records.question import Concept
from litmake.records.sources import Source
from litmake.text.digest import digest
from litmake.text.normalise import shorten, squash, tidy
from litmake.text.numbers import codes, quantities
from litmake.text.sentences import sentence_spans

_LONGEST_NAME = 100
_NO_NAME = re.compile(r'[“”";@]|://|www\.|\b(?:HIGH|LOW|CONTESTED)\b')


class Admission:
    """Checks observations of one source for one unit."""

    def __init__(
        self, unit: str, source: Source, paper: Paper, options: list[Concept], names: list[str]
    ) -> None:
        """`names` are the user's terms, which a name may use whatever the paper says."""
        self._unit, self._source, self._options = unit, source, options
        self._finder = QuoteFinder(paper)
        self._text = " ".join([source.title, *names, *(p.text for p in paper.passages)])
        self._figures: set[str] | None = None

    def admit(self, observations: list[Observation]) -> tuple[list[Finding], list[Dropped]]:
        findings: dict[tuple[str, ...], Finding] = {}
        dropped = []
        for observation in observations:
            result = self._finding(observation)
            if isinstance(result, Dropped):
                dropped.append(result)
            else:
                findings.setdefault((result.id, *_aspect(result)), result)
        shared = Counter(finding.id for finding in findings.values())
        for finding in findings.values():
            if shared[finding.id] > 1:  # one quote reports on several outcomes or comparators
                finding.id += "-" + digest("|".join(_aspect(finding)))[:4]
        return list(findings.values()), dropped

    def quote(self, text: str) -> str:
        """The whole sentences of the source that hold `text`; empty if none do."""
        match = self._finder.find(text) if text else None
        return _whole_sentences(match) if match else ""

    def name(self, text: str) -> str:
        """A short phrase, unless it brings in a figure that the paper does not have."""
        text = tidy(text)
        if len(text) > _LONGEST_NAME or _NO_NAME.search(text) or placeholders(text):
            return ""
        if (figures := _figures(text)) and self._figures is None:
            self._figures = _figures(self._text) | set(re.findall(r"\d+", self._text))
        return text if figures <= (self._figures or set()) else ""

    def _finding(self, observation: Observation) -> Finding | Dropped:
        match = self._finder.find(observation.quote)
        quote = _whole_sentences(match) if match else observation.quote
        identity = f"{self._source.id}.{digest(f'{self._unit}|{squash(quote)}')[:6]}"
        place = {"id": identity, "source_id": self._source.id}
        if match is None or not quote:
            reason = f"not found in the source: {shorten(tidy(observation.quote), 200)}"
            return Dropped(cause="quote", reason=reason, **place)
        subject, outcome = self._option(observation.subject), self.name(observation.outcome)
        if not subject or not outcome:
            return Dropped(cause="invalid", reason="it names no option or no outcome", **place)
        arms = [arm for arm in observation.arms if self.name(arm.label) and self.name(arm.meaning)]
        checked = {
            "quote": quote,
            "outcome": outcome,
            "subject": subject,
            "member": self.name(observation.member),
            "comparator": self.name(observation.comparator),
            "arms": arms,
            "note": self.name(observation.note),
        }
        fields = dict(observation) | checked | place
        return self._settled(Finding(location=match.passage.location, **fields))

    def _option(self, name: str) -> str:
        named = (o.name for o in self._options if squash(name) in map(squash, o.terms))
        return next(named, "")

    def _settled(self, finding: Finding) -> Finding:
        """A direction needs something to hold against."""
        if finding.kind == "statement":
            finding.direction, finding.comparator, finding.comparator_kind = None, "", None
        elif finding.comparator_kind == "nothing":
            finding.comparator = finding.comparator or "control"
        elif finding.direction and not (finding.comparator_kind and finding.comparator):
            finding.direction, finding.note = None, "its comparator could not be told"
        return finding


def _aspect(finding: Finding) -> tuple[str, ...]:
    return finding.outcome, finding.subject, finding.member, finding.comparator


def _figures(text: str) -> set[str]:
    return {quantity.value for quantity in quantities(text)} | codes(text)


def _whole_sentences(match: Match) -> str:
    """Part of a sentence can say the opposite of the whole, as when it starts after a "not"."""
    text = match.passage.text
    if match.passage.kind != "row":
        spans = [s for s in sentence_spans(text) if s[0] < match.end and s[1] > match.start]
        text = text[spans[0][0] : spans[-1][1]]
    return text if len(text) <= MAX_QUOTE_CHARACTERS else ""
