"""Which records to read first: BM25 for the question, widened by relevance feedback."""

import math
from collections import Counter
from collections.abc import Sequence

from litmake.records.library import Record
from litmake.records.question import Question
from litmake.screen.ranking import Index
from litmake.text.terms import content_stems

_TITLE_WEIGHT = 3
_KEY_TERM_WEIGHT = 6.0
_FEEDBACK_RECORDS, _FEEDBACK_WORDS, _FEEDBACK_WEIGHT = 50, 100, 3.0


def priorities(question: Question, records: Sequence[Record], named: Sequence[bool]) -> list[float]:
    """A score for each record. `named` says which have a key term: only those give feedback."""
    documents = [
        content_stems(r.title) * _TITLE_WEIGHT + content_stems(f"{r.keyword}\n{r.abstract}")
        for r in records
    ]
    index = Index(documents)
    query = dict.fromkeys(content_stems(" ".join([question.text, *question.in_scope])), 1.0)
    query |= dict.fromkeys(content_stems(" ".join(question.all_terms)), _KEY_TERM_WEIGHT)
    direct = _scaled(index.weigh(query))
    best = sorted((i for i, has in enumerate(named) if has), key=lambda i: -direct[i])
    words = _telling_words([documents[i] for i in best[:_FEEDBACK_RECORDS]], documents)
    widened = _scaled(index.weigh(words))
    return [a + _FEEDBACK_WEIGHT * b for a, b in zip(direct, widened, strict=True)]


def _telling_words(best: list[list[str]], everything: list[list[str]]) -> dict[str, float]:
    """The words that set the best records apart, by Robertson's offer weight."""
    overall = Counter(word for document in everything for word in set(document))
    weights = {}
    for word, inside in Counter(word for document in best for word in set(document)).items():
        outside = overall[word] - inside
        odds_inside = (inside + 0.5) / (len(best) - inside + 0.5)
        odds_outside = (outside + 0.5) / (len(everything) - len(best) - outside + 0.5)
        if inside > 1 and odds_inside > odds_outside and not word.isdigit():
            weights[word] = inside * math.log(odds_inside / odds_outside)
    return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[:_FEEDBACK_WORDS])


def _scaled(scores: list[float]) -> list[float]:
    top = max(scores, default=0) or 1
    return [score / top for score in scores]
