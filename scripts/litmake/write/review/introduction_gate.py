"""Step: gate 4, on the introduction."""

from litmake.checks.corpus import Corpus
from litmake.gates.judgments import judge
from litmake.gates.runner import Outcome, Probe, run_gate
from litmake.records.documents import Section
from litmake.records.outline import SectionPlan
from litmake.records.review_briefs import PartGateBrief
from litmake.store.job import Job
from litmake.write.judged import plain_text
from litmake.write.review.parts import assigned, own_text, text_probes, written

EDITING = "This is the editing pass. Cut what repeats, and mend what is unclear or out of order."
_PREVIEWS = "Does the introduction tell the reader what each section of the outline covers?"
_MATCHES = "Does the introduction keep to the outline's order, and promise nothing that it lacks?"


def run(brief: PartGateBrief, job: Job) -> None:
    part = brief.section
    probes = introduction_probes(written(part, job), *assigned(part, job), job)
    run_gate(job, part, "4 introduction", brief.rules, probes, subject=part)


def introduction_probes(
    section: Section, plans: list[SectionPlan], corpus: Corpus, job: Job
) -> dict[str, Probe]:
    titles = [*(plan.title for plan in plans), "Cross-cutting themes", "Conclusion"]
    material = "\n".join(["Outline", *titles, "", plain_text(section)])
    cure = own_text(section.id)
    has_text = any(paragraph.kind != "heading" for paragraph in section.paragraphs)
    edited = section.by_user or any(i.reason == EDITING for own in section.cycles for i in own)
    return text_probes(section, corpus) | {
        "present": lambda _: Outcome(has_text, "" if has_text else "it has no sentence", cure),
        "editing_done": lambda _: Outcome(edited, "" if edited else "the engine gave none", cure),
        "previews_sections": judge(job, "synthesize", _PREVIEWS, material, cure),
        "matches_outline": judge(job, "synthesize", _MATCHES, material, cure),
    }
