"""Screening one paper by rules."""

from litmake.engines.tasks.screen_paper import PaperScreening, ScreenPaper
from litmake.text.terms import Terms


def answer(task: ScreenPaper) -> PaperScreening:
    terms = Terms(task.question.all_terms)
    if terms.occur_in(task.title) or len(terms.find(task.abstract or task.excerpt)) > 1:
        return PaperScreening(relevant=True, reason="Its title or abstract is about a key term.")
    return PaperScreening(relevant=False, reason="It is not about any key term.")
