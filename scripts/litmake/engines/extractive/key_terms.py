"""Key terms by rules: the noun phrases of a question or of a unit's name."""

import re

from litmake.engines.tasks.key_terms import KeyTerms, TermList
from litmake.text.terms import STOP_WORDS


def answer(task: KeyTerms) -> TermList:
    pieces = re.split(
        rf"(?i)\b(?:{'|'.join(sorted(STOP_WORDS))})\b|[,?]", task.unit or task.question
    )
    terms = [piece.strip() for piece in pieces if piece.strip()]
    return TermList(terms=terms if task.unit else terms[:1])
