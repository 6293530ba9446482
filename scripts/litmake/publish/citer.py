"""Placing citations, and keeping the list of every cited sentence."""

from litmake.checks.corpus import Corpus
from litmake.publish.citations import citation
from litmake.records.documents import Sentence


class Citer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.sentences: list[Sentence] = []
        self._seen: set[tuple[str, ...]] = set()

    def __call__(self, sentence: Sentence) -> str:
        """The citation's mark, with any expression of concern beside it."""
        key = (sentence.text, *sentence.findings)
        if sentence.findings and key not in self._seen:
            self._seen.add(key)
            self.sentences.append(sentence)
        sources = self.corpus.sources_of(sentence.findings)
        doubted = [source for source in sources if source.custom.retraction == "concern"]
        concern = f" (expression of concern: {citation(doubted)})" if doubted else ""
        return citation(sources) + concern
