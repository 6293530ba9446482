"""What the devil's advocate said that was conceded or stays open."""

from litmake.publish.citer import Citer
from litmake.publish.material import Material
from litmake.records.advocate import Challenge, SectionDebate
from litmake.records.documents import Sentence
from litmake.store import layout
from litmake.text import markdown as md
from litmake.write.drafts import with_citation


def blocks(material: Material, citer: Citer) -> list[str]:
    """For the Limitations. It is empty if nothing was left standing."""
    lines = []
    for name, gate in material.edition.gates.items():
        for debate in gate.records:
            title = debate.title if isinstance(debate, SectionDebate) else "The whole review"
            said = dict.fromkeys(_said(challenge, name, citer) for challenge in debate.unsettled)
            lines += [f"**{md.escape(title)}.** {' '.join(said)}"] if said else []
    opening = "A devil's advocate challenged the text. These objections stand:"
    return [opening, md.bullets(lines)] if lines else []


def _said(challenge: Challenge, gate: str, citer: Citer) -> str:
    if not challenge.printable:
        return f"A model's objection, whose words code could not check, is in {layout.gate(gate)}."
    sentence = Sentence(text=challenge.text, findings=challenge.findings)
    text = with_citation(md.escape(sentence.text), citer(sentence))
    if challenge.raised_by == "code":
        return text
    standing = "conceded" if challenge.outcome == "conceded" else "still open"
    return f"A model's objection, {standing}: {text}"
