"""Reading one paper for one unit."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from pydantic import Field

from litmake.engines.interface import Task
from litmake.engines.tasks.background import defining_sentences
from litmake.records.base import Model
from litmake.records.engine import Effort, Role
from litmake.records.findings import Observation
from litmake.records.papers import Passage
from litmake.records.question import Concept, Unit


class PaperReading(Model):
    observations: list[Observation] = Field(description="The paper's main result first.")
    size: str = Field(default="", description="How many were studied, in the paper's own words.")
    limitation: str = Field(default="", description="A sentence on its limitations, copied.")


class ReadPaper(Task[PaperReading]):
    name: ClassVar[str] = "read_paper"
    role: ClassVar[Role] = "checker"
    reply: ClassVar[type[Model]] = PaperReading
    max_tokens: ClassVar[int] = 16000
    effort: ClassVar[Effort] = "high"
    shared: ClassVar[tuple[str, ...]] = ("question", "options", "unit")

    question: str
    options: list[Concept]
    unit: Unit
    title: str
    passages: list[Passage]
    """What may be quoted, at the run's extraction depth."""
    background: list[Passage] = []
    """The rest of the paper: where arms and abbreviations are defined. Never quoted."""

    def for_model(self) -> "ReadPaper":
        terms = [term for option in self.options for term in option.terms]
        background = defining_sentences(self.background, self.passages, terms)
        return self.model_copy(update={"background": background})

    def split(self) -> Sequence["ReadPaper"]:
        """Halve the larger of the two texts. Background is given up, the least useful first."""
        if _length(self.background) > _length(self.passages) or len(self.passages) < 2:
            if not self.background:
                return []
            return [self.model_copy(update={"background": _useful_half(self.background)})]
        sizes = list(accumulate(len(passage.text) for passage in self.passages))
        middle = min(range(1, len(sizes)), key=lambda at: abs(2 * sizes[at - 1] - sizes[-1]))
        first, second = self.passages[:middle], self.passages[middle:]
        # The abstract names the arms, so the half without it is told what it says.
        abstract = [passage for passage in first if passage.part == "abstract"]
        known = abstract if 2 * _length(abstract) < _length(first) else []
        return [
            self.model_copy(update={"passages": first}),
            self.model_copy(update={"passages": second, "background": known + self.background}),
        ]

    def merge(self, replies: Sequence[PaperReading]) -> PaperReading:
        seen = {o.model_dump_json(): o for reply in replies for o in reply.observations}
        return PaperReading(
            observations=list(seen.values()),
            size=next((reply.size for reply in replies if reply.size), ""),
            limitation=next((reply.limitation for reply in replies if reply.limitation), ""),
        )


def _length(passages: list[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _useful_half(background: list[Passage]) -> list[Passage]:
    """Half of the passages, in their order, preferring the parts that define arms."""
    rank = {"abstract": 0, "methods": 1}
    best = sorted(range(len(background)), key=lambda at: rank.get(background[at].part, 2))
    return [background[at] for at in sorted(best[: len(best) // 2])]
