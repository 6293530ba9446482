"""Stage 7.5: the debate over the whole text."""

from litmake.records.advocate import DocumentDebate
from litmake.records.documents import Report
from litmake.write.advocate.debate import Debating
from litmake.write.advocate.doubts import limits
from litmake.write.compose import Writer


def challenge_whole(report: Report, writers: list[Writer], added: int, high_stakes: bool) -> None:
    """`added` is the percentage that synthesis added. The record goes in `report.advocate`.

    `writers` are those of the parts that draw on all the evidence, and may be revised.
    """
    lengthened = f"synthesis added {added}%"
    if not high_stakes and added <= limits().added_percent:
        reason = f"{lengthened}, and the stakes are not high"
        report.advocate = DocumentDebate(status="SKIPPED", trigger_reason=reason)
        return
    closing = [section for section in report.sections if section.role == "conclusion"]
    cited = (s.text for part in (report.answer, *closing) for s in part.sentences() if s.findings)
    thesis, corpus, engine = next(cited, ""), writers[0].corpus, writers[0].engine
    debate = Debating(report.parts, writers, corpus, engine, thesis, [], whole=True)
    debate.hold()
    report.advocate = DocumentDebate(
        status="PASS_WITH_UNCERTAINTY" if debate.notes else "PASS",
        trigger_reason="the stakes are high" if high_stakes else lengthened,
        document_thesis=debate.case.thesis.strip() if debate.case else thesis,
        exchanges_completed=debate.exchanges,
        strategic_assessment=debate.case.assessment if debate.case else None,
        raised=debate.raised,
        uncertainty_notes=debate.notes,
    )
