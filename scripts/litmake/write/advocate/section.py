"""Stage 6c: the debate over one section."""

from litmake.records.advocate import ChallengeCounts, SectionDebate
from litmake.records.documents import cited_by
from litmake.write.advocate.debate import Debating
from litmake.write.advocate.doubts import thin_evidence
from litmake.write.compose import Writer
from litmake.write.thesis import claim_behind


def challenge_section(writer: Writer, year: int | None = None) -> None:
    """Has the writer revise or concede, and leaves the record in `section.advocate`.

    `year` is that of `as_of`. A unit with no claim has nothing to argue, and gets no record.
    """
    section, corpus = writer.section, writer.corpus
    if not corpus.claims:
        return
    thesis = section.thesis or corpus.claims[0].text
    cited = corpus.claims_citing(cited_by(section))
    claim = claim_behind(thesis, cited) if section.thesis else corpus.claims[0]
    raised = list(thin_evidence(claim, corpus, year)) if claim else []
    debate = Debating([section], [writer], corpus, writer.engine, thesis, raised)
    debate.hold()
    kinds, case = [challenge.kind for challenge in debate.raised], debate.case
    section.advocate = SectionDebate(
        section_id=section.id,
        title=section.title,
        status="PASS_WITH_UNCERTAINTY" if debate.notes else "PASS",
        thesis=thesis,
        thesis_identified=bool(case.thesis.strip() if case else section.paragraphs),
        fundamentally_weak=bool(case and case.fundamentally_weak),
        judged=case is not None,
        exchanges_completed=debate.exchanges,
        challenges=ChallengeCounts(
            strategic_count=kinds.count("strategic"),
            tactical_count=kinds.count("tactical"),
            resolved_count=len(kinds) - len(debate.notes),
        ),
        raised=debate.raised,
        uncertainty_notes=debate.notes,
    )
