"""Reading a finding's figures by rules, from a sentence or from a table row."""

import re
from itertools import pairwise

from litmake.extract.preferences import names_of
from litmake.extract.structured.arms import Arms, Mention
from litmake.extract.structured.prose import assign
from litmake.extract.structured.reading import Figure
from litmake.extract.structured.rows import Row
from litmake.extract.structured.values import SIGNED, Value, values_in
from litmake.extract.structured.words import alternatives
from litmake.records.evidence import UnitEvidence
from litmake.records.findings import Finding
from litmake.records.papers import CELL_SEPARATOR
from litmake.text.terms import Hit, Terms, content_stems

_ANOTHER_MATTER = re.compile(
    r";|\b(?:but|while|whereas)\b|,? and (?:the|a|an)\b|, (?:with|and|less|more|fewer)\b(?! an? )"
)
_JOINED_BEFORE = re.compile(r"\w(?:,? and|,) $")
_JOINED_AFTER = re.compile(r"(?: \(\w+\))?(?:,? and|,| or) (?!was\b|were\b|which\b)[^\W\d]")
_AT_THE_START = re.compile(
    r"(?i)\bat baseline\b|(?<!from )(?<!to )(?<!with )\bbaseline (?!was|of)[a-z]"
)
_CLAUSE = re.compile(r"[.;] |, (?:but|while|whereas|and)\b|, as well as|\b(?:but|whereas|while) ")


class Reader:
    def __init__(self, finding: Finding, evidence: UnitEvidence) -> None:
        self._finding, self._arms = finding, Arms(finding, evidence.options)
        self._outcome = Terms(names_of(finding.outcome, evidence.unit))
        self._row = Row(finding, self._arms)
        self.metric = self._row.metric or finding.outcome

    def figures(self) -> list[Figure]:
        """Unchecked against the finding's direction."""
        quote = self._finding.quote
        if CELL_SEPARATOR in quote:
            return self._row.figures()
        mentions, values = self._parsed()
        if values and _AT_THE_START.search(_CLAUSE.split(quote[: values[0].start])[-1]):
            return []
        is_ordered = self._finding.direction != "no_difference"
        return assign(quote, values, mentions, is_ordered, self._arms.other)

    def margin(self) -> str:
        """The paper's own difference or ratio, in its words, if it lies the finding's way."""
        finding = self._finding
        mentions, values = self._parsed()
        if CELL_SEPARATOR in finding.quote or any(not mention.side for mention in mentions):
            return ""
        difference = r"(difference)(?: in [^,;()]{1,80} was| between (?:the )?(?:groups|arms))?"
        for label, even in ((difference, 0), (f"({alternatives('ratio')})", 1)):
            lead = rf"(?i)\b{label}(?: \[[^\]]*\]| \([A-Z]+\))?(?: of| was|,|:| ?=)? ?(?={SIGNED})"
            found = list(re.finditer(lead, finding.quote))
            own = [value for value in values if len(found) == 1 and value.start == found[0].end()]
            way = "increase" if own and own[0].size > even else "decrease"
            if own and finding.direction in (way, "no_difference"):
                return f"{found[0][1]} {own[0].text}"
        return ""

    def _parsed(self) -> tuple[list[Mention], list[Value]]:
        """The arms, and the figures from the outcome's first to the next matter."""
        quote = self._finding.quote
        hits, mentions = self._outcome.find(quote), self._arms.find(quote)
        mentions = [m for m in mentions if not any(h.start <= m.start < h.end for h in hits)]
        names = [*((h.start, h.end) for h in hits), *((m.start, m.end) for m in mentions)]
        values = values_in(quote, names)
        return mentions, self._of_outcome(values, hits)

    def _of_outcome(self, values: list[Value], hits: list[Hit]) -> list[Value]:
        quote = self._finding.quote
        if not hits:
            return self._of_clause(values)
        named = [h for h in hits if any(0 <= v.start - h.end <= 2 for v in values)]
        if (
            len({hit.term for hit in named}) > 1 and not self._row.metric
        ):  # two measures that count as one outcome
            self.metric = named[0].term
        hit = (named or hits)[0]
        own = [value for value in values if value.start >= hit.end]
        if not own or (not named and self._is_one_of_several(hit, hits)):
            return []
        if _ANOTHER_MATTER.search(_outside_brackets(quote[hit.end : own[0].start])):
            return []
        return own

    def _of_clause(self, values: list[Value]) -> list[Value]:
        """The outcome goes by other words. One clause must have most of them, or be alone."""
        quote, wanted = self._finding.quote, set(content_stems(self._finding.outcome))

        def is_named(start: int, end: int) -> bool:
            return 2 * len(wanted & set(content_stems(quote[start:end]))) > len(wanted)

        if not _ANOTHER_MATTER.search(_outside_brackets(quote)):
            comes_later = values and is_named(0, len(quote)) and not is_named(0, values[0].start)
            return [] if comes_later else values
        plain = re.sub(r"\([^()]*\)", lambda match: "#" * len(match.group()), quote)
        edges = [0, *(match.start() for match in _ANOTHER_MATTER.finditer(plain)), len(quote)]
        own = [span for span in pairwise(edges) if is_named(*span)]
        return [v for v in values if own[0][0] <= v.start < own[0][1]] if len(own) == 1 else []

    def _is_one_of_several(self, hit: Hit, hits: list[Hit]) -> bool:
        """As in "A and B were lower (3 against 4)", unless both are names of the outcome."""
        quote, last = self._finding.quote, hit
        for other in hits:
            if re.fullmatch(r" (?:and|or) ", quote[last.end : other.start]):
                last = other
        opens_clause = quote[: hit.start].endswith(", ") and quote[: hit.start].count(",") == 1
        before = _JOINED_BEFORE.search(quote[: hit.start]) and not opens_clause
        return bool(before or _JOINED_AFTER.match(quote, last.end))


def _outside_brackets(text: str) -> str:
    return re.sub(r"\([^()]*(?:\)|$)", "", text)
