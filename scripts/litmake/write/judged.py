"""The blocking questions on written text.

A writer's job puts them first, and its gate finds the replies in the store.
"""

from litmake.checks.corpus import Corpus
from litmake.engines.tasks.judge import Judge
from litmake.records.documents import Report, Section

_AGREE = (
    "Is the text free of statements that contradict each other? Reporting that studies disagree "
    "is no contradiction."
)
_ONE_VOICE = "Does the text keep one register and one set of terms? Quotations do not count."


def addresses_thesis(section: Section, corpus: Corpus) -> Judge:
    question = f"Does the section address this claim? {corpus.claims[0].text}"
    return Judge(question=question, material=plain_text(section))


def sections_agree(report: Report) -> Judge:
    return Judge(question=_AGREE, material=plain_text(*report.parts))


def one_voice(report: Report) -> Judge:
    return Judge(question=_ONE_VOICE, material=plain_text(*report.parts))


def plain_text(*sections: Section) -> str:
    return "\n\n".join(
        f"{section.title}\n{' '.join(sentence.text for sentence in section.sentences())}"
        for section in sections
    )
