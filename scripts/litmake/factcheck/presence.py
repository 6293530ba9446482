"""Whether a source speaks of what a sentence is about at all."""

from collections.abc import Sequence

from litmake.factcheck.evidence import Evidence, Excerpt
from litmake.factcheck.figures import numbers
from litmake.factcheck.verdicts import Checked
from litmake.factcheck.words import tokens
from litmake.text.wording import some


def absence(sentence: str, near: Sequence[Excerpt], evidence: Evidence) -> Checked | None:
    """A paraphrase brings words of its own, so a few missing ones prove nothing."""
    words = [token for token in tokens(sentence) if token.key not in evidence.own_names]
    terms = {token.key: token.text for token in words if token.kind == "term"}
    figures = {n.key: n.text for n in numbers(words) if n.text[-1].isdigit()}
    wanted = terms | figures
    if not wanted:
        return None
    missing = [text for key, text in wanted.items() if not evidence.has(key)]
    together = max((len(wanted.keys() & evidence.keys_of(e)) for e in near), default=0)
    lacking, share = len(missing) / len(wanted), together / len(wanted)
    if share - lacking > 0.25 or not missing:
        return None
    return Checked("not_found", f"the source does not have: {some(missing)}")
