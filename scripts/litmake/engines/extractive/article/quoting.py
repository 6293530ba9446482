"""A finding's own words, set into a sentence."""

import re

from litmake.engines.extractive.article.phrases import in_sentence
from litmake.engines.extractive.write_prose import awkwardness
from litmake.engines.tasks.views import FindingView
from litmake.text.quotations import quote

_LEAD_IN = re.compile(
    r"^(?:(?:However|Also|Furthermore|Moreover|Similarly|In addition|Additionally|Likewise"
    r"|On the other hand|In contrast|Finally|Notably|Importantly|Interestingly"
    r"|In conclusion|In summary|Overall|Thus|Therefore),|(?:Results?|Conclusions?):) +"
)
_POINTER = re.compile(r" ?[(\[](?:see )?(?:Tables?|Fig(?:ure)?s?\.?) ?[^()\[\]]{0,30}[)\]]\.?$")
_PLAIN_ARMS = ("control", "placebo")
_A_LINE = 100


def quoted(finding: FindingView) -> str:
    """Without what only tied it to the paper's other sentences, and with its codes explained."""
    words = _POINTER.sub("", _LEAD_IN.sub("", finding.quote))
    codes = [
        arm
        for arm in finding.arms
        if (label := arm.partition(" = ")[0]).lower() not in _PLAIN_ARMS
        and label.split()[-1] in words
    ]
    return quote(in_sentence(words, finding.title)) + f" ({'; '.join(codes)})" * bool(codes)


def clumsiness(finding: FindingView) -> int:
    text = quoted(finding)
    return awkwardness(finding)[0] + len(text) // _A_LINE + 2 * text.count("…")
