"""Screening one paper by rules: is it about the subject, and within the scope?"""

from litmake.engines.extractive.screening.names import Names
from litmake.engines.extractive.screening.scope import scope_fault
from litmake.engines.extractive.screening.subject import judge_subject
from litmake.engines.extractive.screening.vocabulary import cue, plain
from litmake.engines.tasks.screen_paper import PaperScreening, ScreenPaper
from litmake.text.sentences import split_sentences


def answer(task: ScreenPaper) -> PaperScreening:
    summary = task.abstract if task.has_abstract else f"{task.abstract} {task.excerpt}"
    names = Names(task.question).used_in(f"{task.title}\n{summary}")
    sentences = split_sentences(summary)
    first = next((i for i, s in enumerate(sentences) if cue("own_work").search(plain(s))), 0)
    background, own = " ".join(sentences[:first]), sentences[first:]
    verdict = judge_subject(task.question, names, task.title, background, own, task.keywords)
    if verdict.relevant and (fault := scope_fault(task, " ".join(own))):
        return PaperScreening(relevant=False, reason=fault)
    return verdict
