"""Ranking texts for a query by BM25."""

from collections.abc import Mapping, Sequence

from litmake.text.terms import content_stems


class Index:
    """Documents, each as its stems, that can be scored for many queries."""

    def __init__(self, documents: Sequence[list[str]]) -> None:
        import bm25s

        self._size = len(documents)
        self._known = {word for document in documents for word in document}
        self._bm25 = bm25s.BM25(dtype="float64")
        if self._known:
            self._bm25.index(list(documents), show_progress=False)

    @classmethod
    def of_texts(cls, texts: Sequence[str]) -> "Index":
        return cls([content_stems(text) for text in texts])

    def search(self, query: str) -> list[float]:
        """A score for each document, in order: 0 if it has no word of the query."""
        return self.weigh(dict.fromkeys(content_stems(query), 1.0))

    def weigh(self, weights: Mapping[str, float]) -> list[float]:
        """As `search`, for stems that count unequally."""
        import numpy as np

        total = np.zeros(self._size)
        for word in sorted(self._known & weights.keys()):
            total += weights[word] * self._bm25.get_scores([word])
        return [float(score) for score in total]


def rank(query: str, documents: Sequence[str]) -> list[float]:
    """The BM25 score of each document. For several queries, build one `Index`."""
    return Index.of_texts(documents).search(query)
