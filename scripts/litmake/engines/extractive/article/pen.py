"""Sentences on claims and studies, in forms that take turns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from litmake.engines.extractive.article.phrases import (
    grouped,
    names,
    paper_of,
    papers,
    results,
    share,
    sized,
    way,
)
from litmake.engines.extractive.article.quoting import clumsiness, quoted
from litmake.engines.tasks.views import ClaimView, FindingView
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.text.digest import digest
from litmake.text.wording import capitalise, listing

Sentences = list[DraftSentence]

_MOST_NAMED = 6


def cite(text: str, findings: Iterable[FindingView]) -> DraftSentence:
    """A sentence that cites only null results must say so."""
    cited = list(findings)
    is_null = all(finding.direction == "no_difference" for finding in cited)
    if cited and is_null and "no significant" not in text and "“" not in text:
        text += ", with no significant difference"
    text = re.sub(r"^(?=\d+ (?:of|papers) )", "in all, ", text)
    return DraftSentence(
        text=f"{capitalise(text)}.", findings=list(dict.fromkeys(f.id for f in cited))
    )


def signpost(text: str) -> DraftSentence:
    return cite(text, [])


def everyone(findings: Sequence[FindingView], many: str) -> str:
    """Their names, or `many` if those would make a long list."""
    return names(findings) if len(papers(findings)) <= _MOST_NAMED else many


class Pen:
    """Remembers what it has written, so that it repeats no form at once and no quote at all."""

    def __init__(self, seed: str) -> None:
        self._start = int(digest(seed)[:4], 16)
        self._turns: Counter[str] = Counter()
        self._quoted: set[str] = set()
        self._met: set[tuple[str, str]] = set()

    def either(self, kind: str, *forms: str) -> str:
        self._turns[kind] += 1
        return forms[(self._start + self._turns[kind]) % len(forms)]

    def study(self, finding: FindingView) -> str:
        """With its size at the first mention."""
        is_new = paper_of(finding) not in self._met
        self._met.add(paper_of(finding))
        return sized(finding) if is_new else finding.study

    def claim(self, claim: ClaimView, opening: str = "") -> DraftSentence:
        """Its result, count and label."""
        tally, label = claim.studies, f"({claim.confidence})"
        if claim.direction is None:
            return cite(f"{claim.text.removesuffix('.')} {label}", claim.findings)
        some = share(tally.supporting or tally.inconclusive, tally.total)
        subject, outcome, comparator = claim.subject, claim.outcome, claim.comparator
        how = way(claim.direction, outcome)
        if claim.direction == "no_difference":
            forms = [f"{some} found {how} in {outcome} between {subject} and {comparator} {label}"]
        elif claim.confidence == "CONTESTED":
            found = f"{some} found it {how} with {subject} than with {comparator}"
            forms = [
                f"the evidence on {outcome} is divided {label}: {found}",
                f"the studies disagree on {outcome} {label}: {found}",
            ]
        else:
            was = "were" if re.search(r"[^sui]s$", outcome) else "was"
            forms = [
                f"{outcome} {was} {how} with {subject} than with {comparator} in {some} {label}",
                f"{some} found {how} {outcome} with {subject} than with {comparator} {label}",
                f"{subject} led to {how} {outcome} than {comparator} in {some} {label}",
            ]
        text = opening + self.either("claim", *forms)
        return cite(text, claim.findings)

    def example(self, findings: Iterable[FindingView], opening: str = "") -> Sentences:
        """The quote that reads best alone, of those not yet given."""
        fresh = [f for f in findings if f.quote not in self._quoted and not f.is_row]
        if not fresh:
            return []
        best = min(fresh, key=lambda f: (clumsiness(f), paper_of(f) in self._met, len(f.quote)))
        verb = self.either("example", "reported", "found", "observed")
        return [self.quoting(best, f"{opening}{self.study(best)} {verb} that")]

    def quoting(self, finding: FindingView, lead: str) -> DraftSentence:
        self._quoted.add(finding.quote)
        return cite(f"{lead} {quoted(finding)}", [finding])

    def dissent(self, claim: ClaimView) -> Sentences:
        """The studies that found the opposite, and those that found no difference."""
        sentences = []
        if against := claim.opposing:
            how = way(against[0].direction, claim.outcome)
            who = everyone(against, "other studies")
            sentences.append(cite(f"{who} found the opposite, {how} {claim.outcome}", against))
        if claim.supporting and (null := claim.inconclusive):
            who, what = everyone(null, "other studies"), "no significant difference"
            text = self.either(
                "null",
                f"{who}, however, found {what}",
                f"in {who} there was {what} in {claim.outcome}",
                f"by contrast, {who} reported {what}",
            )
            sentences.append(cite(text, null))
        return sentences

    def singles(self, claims: Sequence[ClaimView]) -> Sentences:
        """One sentence for all that a study found against one comparator, and then their label."""
        findings = [
            f.model_copy(update={"outcome": claim.outcome, "comparator": claim.comparator})
            for claim in claims
            for f in claim.findings
        ]
        sentences = []
        for own in grouped(findings, paper_of):
            for at, (same, found) in enumerate(_by_result(own)):
                verb = self.either("single", "found", "reported", "recorded")
                who = "the same study also" if at else self.study(own[0])
                sentences.append((f"{who} {verb} {found}", same))
        if len(sentences) < 3 or all(f.direction == "no_difference" for f in findings):
            return [cite(f"{text} (LOW)", same) for text, same in sentences]
        caveat = self.either(
            "lone", "rests on a single study", "stands alone among the studies here"
        )
        return [
            cite(*own) for own in (*sentences, (f"each of these results {caveat} (LOW)", findings))
        ]


def _by_result(findings: list[FindingView]) -> list[tuple[list[FindingView], str]]:
    """Comparators against which a study found the same are named together."""
    arms = grouped(findings, lambda finding: (finding.subject, finding.comparator))
    merged = []
    for alike in grouped(
        arms, lambda own: frozenset((f.subject, f.outcome, f.direction) for f in own)
    ):
        same = [finding for own in alike for finding in own]
        rivals = listing((own[0].comparator for own in alike), "or")
        merged.append((same, results([same[0].model_copy(update={"comparator": rivals}), *same])))
    return merged
