"""Reading one sentence: for each outcome, which arm had more of it than which."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from litmake.engines.extractive.reading.cues import Cue, cue_for, cues_in
from litmake.engines.extractive.reading.design import Design
from litmake.engines.extractive.reading.figures import order_of_values
from litmake.engines.extractive.reading.measures import Measure
from litmake.engines.extractive.reading.prose import Sentence
from litmake.engines.extractive.reading.results import Result
from litmake.engines.extractive.reading.roles import is_oblique
from litmake.engines.extractive.reading.sides import Layout, Sides
from litmake.engines.extractive.reading.significance import P_VALUE, is_significant, p_values
from litmake.engines.extractive.reading.treatments import Treatment
from litmake.engines.extractive.reading.wording import blank, has, pattern, without_brackets, words

_TURN = r";|\b<turn>\b|,(?= (?:the|these|this) (?:\w+ )?differences? (?:was|were|did))"
_DENIAL = (
    r"\W*<turn>,? (?:there (?:was|were) |the differences? (?:was|were) )?(?:<negation> )?(?:any )?"
    r"(?:(?:<significant>|<differs>) )*(?:(?:was|were) \w+ )?(?<![Bb]ut )<all_arms>(?: in this regard)?\W*"
)
_COUNTING = r"(?i)<treated>|the|these|of|all|both|and|or|within|two|three|four|five|\d|different|studied|randomi[sz]ed"
_ALONE = r" (?:alone|only|monotherapy|<arm>)\b"
_EXCEPTION = r"except (?:for )?(?:at|in|on|during|between|when)\b"
_NOT_BETWEEN_ARMS = r"\b(?:(?!from)<against> (?:the )?baseline|between (?:the )?(?:\w+ )?time|in (?:each|either|any) <arm>)"
_NO_AGENT = r"\b(?:<arm>|receiv\w+|given)\b"
_BREAK = re.compile(r",\s+(?:and|with)\b|\band\b|,|\bwith\b")


class SentenceReader:
    def __init__(
        self, sentence: Sentence, measures: list[Measure], design: Design, tests: bool
    ) -> None:
        """`tests` says that the paper reports significance tests, so a result should have one."""
        self._sentence, self._design, self._tests = sentence, design, tests
        self._text = text = sentence.text
        bare = without_brackets(text)
        spans = [(m.start, m.end) for m in measures]
        self._measures = [m for m in measures if bare[m.start : m.end].strip()]
        self._arms = [
            arm for arm in design.mentions(text)
            if bare[arm.start : arm.end].strip()
            and not any(start < arm.end and arm.start < end and not has("arm", text[arm.start : arm.end]) for start, end in spans)
        ]  # fmt: skip
        tested = [
            a
            for a in self._arms
            if not design.is_background(a.treatment)
            or pattern(_ALONE).match(bare, a.end)
            or has("arm", bare[a.start : a.end])
        ]
        if len(tested) > 1:
            self._arms = tested
        self._bare = bare
        self._cues = cues_in(blank(bare, [*spans, *((a.start, a.end) for a in self._arms)], "x"))
        self._layout = Layout(bare, self._arms, self._cues)
        self._turns = [0, *(m.start() for m in pattern(_TURN).finditer(bare)), len(bare)]

    def results(self) -> Iterator[Result]:
        for measure in self._measures:
            clause = self._clause(measure.start)
            said = self._bare[: clause[1]]
            if (
                has("at_start", self._bare[slice(*clause)])
                or has("starting", self._bare[clause[0] : measure.start])
                or has("association", said)
                or has("subgroup", said)
            ):
                continue
            if self._bare.startswith("except", clause[0]) or self._is_oblique(measure, clause):
                continue
            cue = cue_for(measure, self._cues, self._bare, *clause)
            found = list(self._worded(measure, cue, clause)) if cue else []
            if not any(result.sign is not None for result in found):
                found = list(self._numbered(measure, cue, clause)) or found
            if not any(
                result.sign is not None and result.firm for result in found
            ) and self._is_then_denied(clause):
                found = list(self._pairs(measure, self._design.pairs(), 0, True))
            yield from found

    def _is_oblique(self, measure: Measure, clause: tuple[int, int]) -> bool:
        cues = [c for c in self._cues if clause[0] <= c.start and c.end <= measure.start]
        arms = [a.end for a in self._arms if clause[0] <= a.start and a.end <= measure.start]
        start = max([clause[0], *arms, *(cue.end for cue in cues)])
        denied = any(c.sign == 0 or c.word == "differs" or c.scale == "merit" for c in cues)
        before = re.sub(r"\s+", " ", self._bare[start : measure.start])
        return is_oblique(before, bool(cues) and cues[-1].end == start, denied)

    def _is_then_denied(self, clause: tuple[int, int]) -> bool:
        """As in "fell in both groups, with no difference between them"."""
        if clause[1] == len(self._bare):
            return False
        rest = self._bare[slice(*self._clause(clause[1]))]
        return has("negation", rest) and bool(pattern(_DENIAL).fullmatch(rest.strip()))

    def _means_arms(self, name: str, clause: tuple[int, int]) -> bool:
        """ "Both groups" does, and "the three age groups" does not."""
        match = words(name).search(self._bare[slice(*clause)])
        if match is None:
            return False
        text = blank(self._bare, [(a.start, a.end) for a in self._arms if a.treatment.known])
        inner = text[clause[0] + match.start() : clause[0] + match.end()].split()[1:-1]
        return all(pattern(_COUNTING).fullmatch(word) for word in inner)

    def _clause(self, at: int) -> tuple[int, int]:
        return max(t for t in self._turns if t <= at), min(t for t in self._turns if t > at)

    def _stretch(self, measure: Measure, cue: Cue, clause: tuple[int, int]) -> tuple[int, int]:
        """The part of a clause that belongs to one cue, where the clause has several."""
        low, high = min(cue.start, measure.start), max(cue.end, measure.end)
        start, end = clause
        for other in self._cues:
            if start <= other.start and other.end <= low:
                if breaks := list(_BREAK.finditer(self._bare, other.end, low)):
                    start = self._best(breaks)
            elif high <= other.start < end and (
                breaks := list(_BREAK.finditer(self._bare, high, other.start))
            ):
                end = self._best(breaks)
        return start, end

    def _best(self, breaks: list[re.Match[str]]) -> int:
        """The likeliest end of a statement: not inside "than with A and B"."""
        spans = [(a.start, a.end) for a in self._layout.against]
        spans += [(arms[0].start - 10, arms[-1].end) for arms in self._layout.free if len(arms) > 1]
        outside = [b for b in breaks if not any(start < b.start() < end for start, end in spans)]
        return max(outside or breaks, key=lambda b: ("and" in b[0], "," in b[0])).start()

    def _worded(self, measure: Measure, cue: Cue, clause: tuple[int, int]) -> Iterator[Result]:
        own = self._stretch(measure, cue, clause)
        if cue.sign == 0 or (
            cue.word == "differs" and self._significance(measure, own, clause) is False
        ):
            yield from self._alike(measure, cue, own, clause)
            return
        sides = self._layout.sides(cue, own, clause, self._design.arms)
        if sides is None:
            if cue.compares and cue.scale != "unsigned" and self._arms:
                yield Result(
                    measure.outcome.name, None, None, note="which arm is meant is not clear"
                )
            return
        sign, note = self._signed(measure, cue, own, clause)
        if not sides.named and not self._implies_comparison(cue, sides, own, clause):
            if not cue.compares and (has("over_time", self._text) or has("each_arm", self._bare)):
                return
            for result in self._pairs(measure, product(sides.first, sides.second), sign, False):
                note = "it does not say what it is compared with"
                yield result._replace(sign=None, note=note, lean=result.sign or 0)
            return
        firm = sides.named or self._means_arms("all_arms", clause)
        yield from self._pairs(measure, product(sides.first, sides.second), sign, firm, note)

    def _signed(
        self, measure: Measure, cue: Cue, own: tuple[int, int], clause: tuple[int, int]
    ) -> tuple[int | None, str]:
        text = self._text[slice(*own)]
        significant = self._significance(measure, own, clause)
        if has("non_inferior", self._text) and not significant:
            return None, "it reports non-inferiority"
        if significant is False:
            return 0, ""
        if cue.scale == "unsigned":
            return None, "it gives the size of a change or a difference, not its direction"
        if significant is None and (has("weak", text) or p_values(text)):
            return None, "it is not clear that the difference is significant"
        if (
            significant is None
            and self._tests
            and self._sentence.passage.part not in ("abstract", "conclusion")
        ):
            return None, "no significance test is given with it"
        if cue.scale == "merit":
            better = measure.outcome.better
            return (cue.sign * better, "") if better else (None, "better may mean higher or lower")
        if cue.scale == "speed" and not has("time", measure.outcome.name):
            return None, "it is about when, not how much"
        return cue.sign, ""

    def _significance(
        self, measure: Measure, own: tuple[int, int], clause: tuple[int, int]
    ) -> bool | None:
        attached = re.match(r"[^,;()]{0,25}?(\([^()]*\))", self._text[measure.end : own[1]])
        if (
            attached
            and len(set(values := p_values(attached[1]))) == 1
            and not words("against").search(self._bare, measure.end, own[1])
        ):
            return values[0]
        if clause[1] < len(self._text):
            rest = self._text[slice(*self._clause(clause[1]))]
            if (
                pattern(r"\b(?:differences?|this|it|these|not|reach\w*)\b").search(rest)
                and has("not_significant", rest)
                and not re.search(r"\b(?:in|for|at|of|on) (?!the (?:two )?groups)", rest)
                and True not in p_values(self._text[slice(*own)])
            ):
                return False
        for start, end in (own, clause):
            text = self._text[start:end]
            if p_values(text) or has("significant", text) or has("not_significant", text):
                verdict = is_significant(text)
                return verdict if verdict or (start, end) == own else None
        if (
            clause[0]
            and has("not_significant", self._text[: clause[0]])
            and len(self._text[: clause[0]].split()) < 8
        ):
            return False
        return None

    def _implies_comparison(
        self, cue: Cue, sides: Sides, own: tuple[int, int], clause: tuple[int, int]
    ) -> bool:
        """Whether "was lower in group D" or "X reduced pain" can only mean: than in the other arm."""
        said = self._bare[slice(*clause)]
        if has("over_time", self._text[slice(*clause)]) or has("each_arm", said):
            return False
        if re.search(r"\b(?:than|compared|versus|vs)\b", said):
            return False
        pairs = [self._design.contrast(a, b) for a, b in product(sides.first, sides.second)]
        kinds = {(pair[0].kind, pair[0].comparator) for pair in pairs if pair}
        if not any(t.option or t.label for t in sides.first) and not has("arm", said):
            return False
        if cue.compares:
            return len(kinds) == 1 or self._bare[cue.start : cue.end].endswith("est")
        agents = [a for a in self._arms if clause[0] <= a.start < cue.start and a.treatment.option]
        is_agent = (
            bool(agents)
            and not cue.follows
            and not pattern(_NO_AGENT).search(self._bare[clause[0] : agents[0].end + 8])
            and self._cues[0].start > agents[0].start
        )
        is_agent = is_agent or bool(
            pattern(r"(?: \w+ly)? by (?:the )?(?:\w+ of )?$").match(
                self._bare,
                cue.end,
                next((a.start for a in self._arms if a.start > cue.end), cue.end),
            )
        )
        return is_agent and kinds == {("nothing", "")} and all(t.option for t in sides.first)

    def _alike(
        self, measure: Measure, cue: Cue, own: tuple[int, int], clause: tuple[int, int]
    ) -> Iterator[Result]:
        said = self._bare[slice(*clause)]
        if set(p_values(self._text[slice(*own)])) == {True} and cue.word != "alike":
            return
        if pattern(_EXCEPTION).match(self._bare, clause[1]) or re.search(
            r"\bonly (?:at|in|on)\b", said
        ):
            return
        if not has("all_arms", said) and pattern(_NOT_BETWEEN_ARMS).search(said):
            return
        sides = self._layout.sides(cue, own, clause, self._design.arms)
        listed = [
            arms
            for arms in self._layout.free
            if len(arms) > 1 and clause[0] <= arms[0].start < clause[1]
        ]
        between = self._means_arms("all_arms", clause) or (
            not has("all_arms", said)
            and cue.compares
            and self._means_arms("each_arm", clause)
            and not has("over_time", said)
        )
        if (
            (cue.compares or re.match(r"\s+between", self._bare[cue.end :]))
            and listed
            and not (
                sides
                and sides.named
                and any(own[0] <= a.start < own[1] for a in self._layout.against)
            )
        ):
            yield from self._pairs(
                measure, combinations([m.treatment for m in listed[0]], 2), 0, True
            )
        elif sides and sides.named and not between:
            yield from self._pairs(measure, product(sides.first, sides.second), 0, True)
        elif between:
            yield from self._pairs(measure, self._design.pairs(), 0, True)
        elif sides and not cue.compares and self._implies_comparison(cue, sides, own, clause):
            yield from self._pairs(measure, product(sides.first, sides.second), 0, False)
        elif (
            cue.word == "differs"
            and not self._arms
            and not has("over_time", said)
            and not re.search(r"\b(?:between|among|across)\b", said)
        ):
            yield from self._pairs(measure, self._design.pairs(), 0, False)

    def _numbered(
        self, measure: Measure, cue: Cue | None, clause: tuple[int, int]
    ) -> Iterator[Result]:
        """Two arms, a value for each and one test, up to the clause's first p-value."""
        test = P_VALUE.search(self._text, *clause)
        if test is None or test.start() < measure.end:
            return
        later = re.match(r"\)? (?:in|for|with) [^,;()]*", self._text[test.end() : clause[1]])
        start, end = clause[0], test.end() + (later.end() if later else 0)
        text = self._text[start:end]
        arms = [a for a in self._arms if start <= a.start < clause[1]]
        cues = [c for c in self._cues if start <= c.start < end and c.scale != "unsigned"]
        vague = [c for c in self._cues if start <= c.start < end and c.scale == "unsigned"]
        if any(
            c.sign == 0
            or (c.word != "differs" and (c.compares or not re.search(r"[ (][-+]\d", text)))
            for c in vague
        ):
            return
        tests = p_values(self._text[slice(*clause)])
        if len(arms) > 2 and arms[2].start > end:
            arms = arms[:2]
        if (
            len(arms) != 2
            or arms[1].end > end
            or len(cues) > 1
            or len(set(tests)) > 1
            or tests[0] is None
        ):
            return
        if cues and (
            cue is None
            or cues[0].compares
            or cues[0].scale != "amount"
            or re.search(r"[ (]-\d|\bto \d", text)
        ):
            return
        if pattern(r"[^)\]]{0,12}(?:for )?(?:both|all|each|<over_time>)").match(
            self._text, test.end()
        ):
            return
        names = [(m.start - start, m.end - start) for m in self._measures if start <= m.start < end]
        order = order_of_values(text, [(a.start - start, a.end - start) for a in arms], names)
        if order or (not tests[0] and not cues and re.search(r"\d.* (?:vs\.?|versus) -?\d", text)):
            sign = order * (cues[0].sign if cues else 1) if tests[0] else 0
            yield from self._pairs(measure, [(arms[0].treatment, arms[1].treatment)], sign, True)

    def _pairs(
        self, measure: Measure, pairs, sign: int | None, firm: bool, note: str = ""
    ) -> Iterator[Result]:
        arms = tuple(mention.treatment for mention in self._arms)
        for one, other in pairs:
            if found := self._design.contrast(one, other):
                contrast, way = found
                yield Result(measure.outcome.name, contrast, sign and sign * way, firm, note, arms)
            elif not (one.known and other.known):
                yield Result(
                    measure.outcome.name, None, None, note="its arms could not be resolved"
                )
