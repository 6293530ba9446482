"""Placing citations, and keeping the list of every cited sentence."""

from litmake.checks.corpus import Corpus
from litmake.publish.citations import citation
from litmake.records.documents import Sentence


class Citer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.sentences: list[Sentence] = []

    def __call__(self, sentence: Sentence) -> str:
        """The citation's mark, with any expression of concern beside it."""
        if sentence.findings and sentence not in self.sentences:
            self.sentences.append(sentence)
        sources = self.corpus.sources_of(sentence.findings)
        doubted = [source for source in sources if source.custom.retraction == "concern"]
        concern = f" (expression of concern: {citation(doubted)})" if doubted else ""
        return citation(sources) + concern
