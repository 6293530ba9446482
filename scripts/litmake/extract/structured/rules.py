"""Reading a finding's figures by rules, from a sentence or from a table row."""

import re

from litmake.extract.preferences import names_of
from litmake.extract.structured.arms import Arms, Mention
from litmake.extract.structured.prose import assign
from litmake.extract.structured.reading import Figure
from litmake.extract.structured.values import SIGNED, Value, values_in
from litmake.extract.structured.words import alternatives, words
from litmake.records.evidence import UnitEvidence
from litmake.records.findings import Finding
from litmake.records.papers import CELL_SEPARATOR
from litmake.text.terms import Hit, Terms

_COLUMNS = "; columns: "
_ANOTHER_MATTER = re.compile(
    r";|\b(?:but|while|whereas)\b|,? and (?:the|a|an)\b|, (?:with|and|less|more|fewer)\b(?! an? )"
)
_JOINED_BEFORE = re.compile(r"\w(?:,? and|,) $")
_JOINED_AFTER = re.compile(r"(?: \(\w+\))?(?:,? and|,| or) (?!was\b|were\b|which\b)[^\W\d]")
_TEST_COLUMN = re.compile(r"(?i)\bp\b|p-?value|\bvs\b|versus|differen|\bCI\b|ratio")


class Reader:
    def __init__(self, finding: Finding, evidence: UnitEvidence) -> None:
        self._finding, self._arms = finding, Arms(finding, evidence.options)
        self._outcome = Terms(names_of(finding.outcome, evidence.unit))
        self.metric = finding.outcome

    def figures(self) -> list[Figure]:
        """Unchecked against the finding's direction."""
        quote = self._finding.quote
        if CELL_SEPARATOR in quote:
            return self._row()
        mentions, values = self._parsed()
        return assign(quote, values, mentions, self._finding.direction != "no_difference")

    def margin(self) -> str:
        """The paper's own difference or ratio, in its words, if it lies the finding's way."""
        finding = self._finding
        mentions, values = self._parsed()
        if CELL_SEPARATOR in finding.quote or any(not mention.side for mention in mentions):
            return ""
        difference = r"(difference)(?: in [^,;()]{1,80} was)?"
        for label, even in ((difference, 0), (f"({alternatives('ratio')})", 1)):
            lead = rf"(?i)\b{label}(?: \[[^\]]*\])?(?: of| was|,|:| ?=)? ?(?={SIGNED})"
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
        if not hits:  # it goes by a short form, so the sentence must be about nothing else
            return [] if _ANOTHER_MATTER.search(_outside_brackets(quote)) else values
        named = [h for h in hits if any(0 <= v.start - h.end <= 2 for v in values)]
        if len({hit.term for hit in named}) > 1:  # two measures that count as one outcome
            self.metric = named[0].term
        hit = (named or hits)[0]
        own = [value for value in values if value.start >= hit.end]
        if not own or (not named and self._is_one_of_several(hit, hits)):
            return []
        if _ANOTHER_MATTER.search(_outside_brackets(quote[hit.end : own[0].start])):
            return []
        return own

    def _is_one_of_several(self, hit: Hit, hits: list[Hit]) -> bool:
        """As in "A and B were lower (3 against 4)", unless both are names of the outcome."""
        quote, last = self._finding.quote, hit
        for other in hits:
            if re.fullmatch(r" (?:and|or) ", quote[last.end : other.start]):
                last = other
        opens_clause = quote[: hit.start].endswith(", ") and quote[: hit.start].count(",") == 1
        before = _JOINED_BEFORE.search(quote[: hit.start]) and not opens_clause
        return bool(before or _JOINED_AFTER.match(quote, last.end))

    def _row(self) -> list[Figure]:
        columns = re.sub(r", p\. \d+$", "", self._finding.location.partition(_COLUMNS)[2])
        headers, cells = columns.split(CELL_SEPARATOR), self._finding.quote.split(CELL_SEPARATOR)
        figures = []
        for header, cell in zip(headers[1:], cells[1:], strict=False):
            arms = self._arms.find(header)
            sides = {arm.side for arm in arms}
            is_result = not (_TEST_COLUMN.search(header) or words("start").search(header))
            if len(sides) == 1 and arms[0].side and is_result and re.match(SIGNED, cell):
                figures.append(Figure(arms[0].side, cell, arms[0].name))
        is_one_each = len({figure.arm for figure in figures}) == len(figures)
        return figures if is_one_each and len(headers) == len(cells) else []


def _outside_brackets(text: str) -> str:
    return re.sub(r"\([^()]*(?:\)|$)", "", text)
