"""A paper's results in plain sentences."""

from collections import defaultdict

from litmake.engines.interface import Declined
from litmake.engines.tasks.views import FindingView
from litmake.engines.tasks.write_note import NoteDraft, WriteNote
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.records.findings import Direction
from litmake.text.effects import effect
from litmake.text.wording import capitalise, listing


def answer(task: WriteNote) -> NoteDraft | Declined:
    if task.purpose != "summary":
        return Declined("rules cannot say how parts fit together")
    groups: dict[tuple[str, str, Direction], list[FindingView]] = defaultdict(list)
    for finding in task.findings:
        if finding.direction:
            groups[finding.subject, finding.comparator, finding.direction].append(finding)
    signed = {(f.subject, f.comparator, f.outcome) for f in task.findings if _is_signed(f)}
    alike: dict[tuple[str, str, Direction], list[FindingView]] = defaultdict(list)
    for (subject, comparator, direction), own in groups.items():
        outcomes = dict.fromkeys(
            "other measures of "
            * (not _is_signed(f) and (subject, comparator, f.outcome) in signed)
            + f.outcome
            for f in own
        )
        alike[subject, listing(outcomes), direction] += own
    return NoteDraft(sentences=[_sentence(*key, own) for key, own in alike.items()])


def _sentence(
    subject: str, outcomes: str, direction: Direction, findings: list[FindingView]
) -> DraftSentence:
    comparators = listing(dict.fromkeys(finding.comparator for finding in findings), "or")
    text = capitalise(f"{subject} {effect(direction, outcomes, comparators, None)}.")
    return DraftSentence(text=text, findings=[finding.id for finding in findings])


def _is_signed(finding: FindingView) -> bool:
    return finding.direction in ("increase", "decrease")
