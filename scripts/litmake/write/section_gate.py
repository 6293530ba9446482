"""Step: gate 6a, the quick check of one section."""

from litmake.gates.corpus import load_corpus
from litmake.gates.judgments import judged
from litmake.gates.runner import Outcome, Probe, at_least, none_of, run_gate
from litmake.records.briefs import GateBrief
from litmake.records.documents import Section
from litmake.store import layout
from litmake.store.job import Job
from litmake.write.faults import ALL_BUT_PLACEHOLDERS, CURE, Faults, place
from litmake.write.judged import addresses_thesis


def run(brief: GateBrief, job: Job) -> None:
    [unit] = brief.units
    corpus, section = load_corpus(job, [unit]), job.load(layout.SECTION.format(unit=unit), Section)
    faults = Faults([section], corpus)
    has_text = bool(section.paragraphs) or not corpus.claims
    why_empty = "\n".join(f'"{r.text}" was removed: {r.reason}' for r in section.removed[:3])
    checks: dict[str, Probe] = {
        "paper_count": at_least(
            len(corpus.sources), "papers cited in its text and tables", "Add papers on this unit."
        ),
        "narrative_present": lambda _: Outcome(
            has_text, "" if has_text else f"{place(section)} has no sentence\n{why_empty}", CURE
        ),
        "no_placeholder": faults.none_of("placeholder"),
        "sentence_rule": faults.none_of(*ALL_BUT_PLACEHOLDERS),
        "citations_dated": lambda _: none_of(
            [source.id for source in corpus.sources.values() if not source.year],
            "Give the year under `sources` in the SPEC.",
        ),
        "addresses_thesis": lambda _: Outcome(None, "the unit has no claim"),
    }
    if corpus.claims:
        thesis = addresses_thesis(section, corpus)
        checks["addresses_thesis"] = judged(job, "synthesize", thesis, CURE)
    name = layout.SECTION_GATE.format(unit=unit)
    run_gate(job, name, f"6a quick check ({unit})", brief.rules, checks, subject=unit)
