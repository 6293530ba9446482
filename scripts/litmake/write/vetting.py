"""What each sentence of an engine's must pass, whether a writer or a loop asked for it."""

from collections.abc import Iterable, Sequence

from litmake.checks.corpus import Corpus
from litmake.checks.sentences import sentence_faults
from litmake.engines.interface import Engine
from litmake.engines.tasks.write_prose import DraftSentence
from litmake.gates.judgments import reasons_against
from litmake.gates.support import objections
from litmake.records.documents import Sentence
from litmake.text.normalise import tidy
from litmake.write.judged import only_guides


def sentences_of(drafted: Iterable[DraftSentence | Sentence]) -> list[Sentence]:
    return [
        Sentence(text=tidy(sentence.text), findings=list(dict.fromkeys(sentence.findings)))
        for sentence in drafted
        if tidy(sentence.text)
    ]


def flaws(sentences: Sequence[Sentence], corpus: Corpus, engine: Engine) -> list[str]:
    """For each sentence, why it may not stand; "" if it may. What code fails is not judged."""
    reasons = ["; ".join(f.reason for f in sentence_faults(s, corpus)) for s in sentences]
    sound = [at for at, reason in enumerate(reasons) if not reason]
    cited = [at for at in sound if sentences[at].findings]
    judged = objections([sentences[at] for at in cited], corpus, engine)
    for at, objection in zip(cited, judged, strict=True):
        reasons[at] = objection or ""
    for at in (at for at in sound if at not in cited):
        reasons[at] = "".join(reasons_against([only_guides(sentences[at])], engine))
    return reasons
