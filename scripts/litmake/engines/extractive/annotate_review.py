"""A review's aim, conclusion and open question, picked by their cue words."""

import re

from litmake.engines.tasks.annotate_review import AnnotateReview, Annotation
from litmake.records.papers import Passage
from litmake.text.sentences import split_sentences
from litmake.text.terms import Terms

_AIM = re.compile(
    r"\b(?:aim|objective|purpose)|\b(?:we|this \w+(?: review)?|this meta-analysis) (?:\w+ )?"
    r"(?:review|summari[sz]|survey|search|examin|assess|evaluat|discuss|cover|describ|pool)",
    re.IGNORECASE,
)
_OPEN = re.compile(
    r"\b(?:(?:further|future|more|larger|additional) (?:[\w-]+ ){0,3}(?:research|stud|trial|work)"
    r"|unclear|unknown|uncertain|unresolved|unsettled|controvers|little is known|lacking"
    r"|remains? (?:open|to be)|(?:is|are) (?:still )?(?:needed|warranted))",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(r"\b(?:conclu|overall|in summary|suggest|indicat|evidence|appear)", re.I)
_LEANS = re.compile(r"(?:It|This|These|They|However|Also|But)\b")
_WORDS = range(4, 71)


def answer(task: AnnotateReview) -> Annotation:
    terms = Terms(task.terms)
    sentences = [
        (sentence, passage)
        for passage in task.passages
        for sentence in split_sentences(passage.text)
        if len(sentence.split()) in _WORDS and not any(sentence in i for i in task.issues)
    ]

    def worth(entry: tuple[str, Passage]) -> int:
        text, passage = entry
        closes = passage.part == "conclusion" or "conclu" in passage.section.lower()
        named = len({hit.term for hit in terms.find(text)})
        cues = 3 * closes + bool(_CONCLUDES.search(text)) + (passage.part == "abstract")
        return 2 * min(named, 2) + cues - 2 * bool(_LEANS.match(text))

    aim = next((text for text, _ in sentences if _AIM.search(text)), "")
    ranked = [text for text, _ in sorted(sentences, key=worth)][::-1]  # of equals, the last first
    plain = (text for text in ranked if not (_AIM.search(text) or _OPEN.search(text)))
    conclusion = next(plain, ranked[0] if ranked else "")
    left_open = (text for text in ranked if _OPEN.search(text) and text not in (aim, conclusion))
    return Annotation(
        conclusion=conclusion, aim=aim * (aim != conclusion), open_question=next(left_open, "")
    )
