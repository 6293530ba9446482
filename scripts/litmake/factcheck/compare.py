"""What code alone can say of one sentence and one source."""

from collections.abc import Sequence

from litmake.checks.quotes import Match
from litmake.factcheck.alignment import Alignment
from litmake.factcheck.assertions import Assertion, assertions
from litmake.factcheck.copies import copy_fault, is_copy
from litmake.factcheck.evidence import Evidence
from litmake.factcheck.figures import number_fault
from litmake.factcheck.meaning import Reading, readings
from litmake.factcheck.presence import absence, strange_to_abstract
from litmake.factcheck.stance import Stance
from litmake.factcheck.verdicts import Checked, Verdict, worst
from litmake.factcheck.words import vocabulary

MAX_SENTENCE_CHARACTERS = 3000
_CANDIDATES = 10
_VERDICTS: dict[Stance, Verdict] = {
    "agrees": "supported",
    "opposes": "contradicted",
    "unclear": "unsure",
}


def compare(sentence: str, evidence: Evidence) -> Checked:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        reason = f"a sentence of over {MAX_SENTENCE_CHARACTERS:,} characters is not checked"
        return Checked("unsure", reason, evidence.source_id)
    result = _framed(sentence, evidence)
    if not evidence.paper.passages:
        if result.verdict not in ("supported", "contradicted"):
            result = Checked("unsure", "the library holds no text of this source, only its record")
    elif evidence.is_abstract and result.verdict in ("not_found", "unsure"):
        result = result._replace(reason=f"{result.reason} (the library holds only its abstract)")
    return result._replace(source_id=evidence.source_id)


def _framed(sentence: str, evidence: Evidence) -> Checked:
    """In "A trial in 60 adults found that", the words need only be in the title or abstract."""
    frame = _frame_of(sentence)
    rest = sentence[len(frame) :]
    near = evidence.nearest(rest, _CANDIDATES)
    whole = _as_copy(sentence, evidence.nearest(sentence, _CANDIDATES), evidence) if frame else None
    if whole and (not whole.is_fault or _frame_of(whole.quote)):  # the frame is the source's own
        return whole
    result = _as_copy(rest, near, evidence) or _as_paraphrase(rest, near, evidence)
    if not (frame and near) or result.is_fault:
        return result
    fault = number_fault(frame, near[0], evidence, anywhere=True)
    if not fault and (strange := strange_to_abstract(frame, result.quote, evidence)):
        fault = Checked("unsure", f"the source's abstract lacks {strange}")
    return fault._replace(quote=result.quote, location=result.location) if fault else result


def _frame_of(sentence: str) -> str:
    opening = vocabulary().frame.match(sentence)
    frame = opening[0] if opening else ""
    return "" if any(each.gives_result or each.supposed for each in assertions(frame)) else frame


def _at(result: Checked, excerpt: Match) -> Checked:
    return result._replace(quote=excerpt.text, location=excerpt.passage.location)


def _as_copy(sentence: str, near: Sequence[Match], evidence: Evidence) -> Checked | None:
    joined = [wider for excerpt in near[:2] for wider in evidence.with_neighbours(excerpt)]
    aligned = [(Alignment(sentence, excerpt.text), excerpt) for excerpt in (*near, *joined)]
    for alignment, excerpt in aligned:
        if is_copy(alignment):
            return _at(Checked("supported"), excerpt)
    aligned = aligned[: len(near)]
    best = max((alignment.share for alignment, _ in aligned), default=0)
    faults = [(copy_fault(a), excerpt) for a, excerpt in aligned if a.share == best]
    return next((_at(fault, excerpt) for fault, excerpt in faults if fault), None)


def _as_paraphrase(sentence: str, near: Sequence[Match], evidence: Evidence) -> Checked:
    missing = absence(sentence, near, evidence)
    if missing and (missing.is_fault or not near):
        return _at(missing, near[0]) if near else missing
    if not near:
        return Checked("unsure", "it has too few words of its own to look for")
    clauses = [clause for clause in assertions(sentence) if clause.terms or clause.gives_result]
    settled = [_settle(clause, near, evidence) for clause in clauses]
    results = [_at(missing, near[0])] if missing else []
    results += [_at(Checked(_VERDICTS[r.stance], r.reason), r.excerpt) for r in settled]
    passage = settled[0].excerpt if len(settled) == 1 else near[0]
    if fault := number_fault(sentence, passage, evidence):
        results.append(_at(fault, passage))
    if Alignment(sentence, near[0].text).exchanges_terms and not any(r.swapped for r in settled):
        reason = "two names stand in each other's places"
        results.append(_at(Checked("unsure", reason), near[0]))
    return worst(results or [_at(Checked("unsure", "it has too few words of its own"), near[0])])


def _reports(excerpt: Match) -> bool:
    """Whether it is a result of the paper's own, as opposed to its title or its aim."""
    is_own = excerpt.passage.part not in ("introduction", "methods")
    return is_own and any(c.ways or c.denied for c in assertions(excerpt.text) if not c.supposed)


def _settle(clause: Assertion, near: Sequence[Match], evidence: Evidence) -> Reading:
    """The source's closest clause decides, unless another that is as close says otherwise."""
    own = evidence.nearest(" ".join(token.text for token in clause.tokens), _CANDIDATES)
    own += [excerpt for excerpt in near[:3] if excerpt not in own]
    found = sorted(readings(clause, own, evidence), key=lambda reading: reading.left_out)
    if not found:
        reporting = (each for each in own[:4] if clause.gives_result and _reports(each))
        nearest = next(reporting, own[0])
        known = evidence.keys_of(nearest) | evidence.own_names
        strange = [t.text for t in clause.tokens if t.kind == "term" and t.key not in known]
        reason = f"the nearest passage lacks: {', '.join(dict.fromkeys(strange))}" * bool(strange)
        return Reading("unclear", reason or "no one clause of the source says this", nearest, 0)
    agreeing = [reading for reading in found if reading.stance == "agrees"]
    opposing = [reading for reading in found if reading.stance == "opposes"]
    if agreeing and opposing and opposing[0].left_out <= agreeing[0].left_out + 1:
        reason = "the source says this in one place, and otherwise in another"
        return opposing[0]._replace(stance="unclear", reason=reason)
    decided = (agreeing or opposing or found)[0]
    if decided.left_out > found[0].left_out + 1:
        decided = found[0]
    if decided.stance != "unclear" and decided.left_out >= max(1, len(clause.terms)):
        return decided._replace(stance="unclear", reason="the source says something narrower")
    if decided.stance == "unclear" and not decided.reason:
        return decided._replace(reason="the wording is too different to compare")
    return decided
