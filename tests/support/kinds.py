"""Invented studies of two options, and invented standards, for the kinds of deliverable."""

import json

from litmake.store import layout
from tests.support.online import OnlineReview, trial
from tests.support.reviews import Review
from tests.support.services_papers import Work
from tests.support.stand_in import run_steps

UNITS = [{"name": "Yield", "key_terms": ["yield"]}, {"name": "Erosion", "key_terms": ["erosion"]}]
MORE_YIELD = (
    "Yield was significantly higher with mulch than with compost (5.1 vs 4.2 t/ha, p = 0.01)."
)
LESS_YIELD = (
    "Yield was significantly lower with mulch than with compost (3.3 vs 4.0 t/ha, p = 0.01)."
)
SAME_YIELD = "Yield did not differ significantly between mulch and compost (p = 0.7)."
MORE_EROSION = "Erosion was significantly higher with mulch than with compost (p = 0.02)."
LESS_EROSION = "Erosion was significantly lower with mulch than with compost (p = 0.02)."
ALONE = (
    "Yield was significantly higher with mulch than in the control plots (6.0 vs 3.5 t/ha, "
    "p = 0.01). Erosion was significantly lower with mulch than in the control plots (p = 0.01)."
)
RULE = "Mulch used to raise yield SHALL be laid to a depth of 50 mm."
WARNING = "Mulch MUST NOT touch the stems, since rot lowers yield."


class Choice(Review):
    """Mulch or compost. Three studies test mulch against no mulch."""

    def __init__(self, research_dir, kind="VERDICT", **spec):
        usual = {
            "research_question": "Is mulch or compost better in field experiments?",
            "key_search_terms": ["mulch", "compost"],
            "options": ["mulch", "compost"],
            "research_units": UNITS,
            "deliverables": kind,
            "formats": [],
        }
        super().__init__(research_dir, **usual | spec)
        for author in ("Abara", "Bielski", "Castell"):
            self.add(author, ALONE)

    def duel(self, author, *results):
        self.add(author, " ".join(results))
        self.replace(f"library/{author.lower()}.md", "no mulch (control)", "compost")
        return self

    def appraised(self, **typed):
        """The deliverable of a finished run, made again with more in its SPEC."""
        self.write(layout.SPEC, json.dumps(self.spec | typed))
        run_steps(self.folder, {}, first="publish.appraisal.step")
        return self.text(layout.DELIVERABLE)


def part(text, heading):
    return text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def standards():
    """An old one that can be read, and one that cannot."""
    filler = "This part applies to growers of field crops on level and on sloping land. " * 24
    readable = Work(
        "Code of practice for mulch in field experiments",
        doi="10.5555/code",
        abstract="This standard sets out how mulch is laid in field experiments to raise yield.",
        authors=["Jo Norm"],
        date="2009-05-01",
        type="standard",
        access="pdf",
        indexed=("crossref", "openalex"),
        sections={
            "Scope": filler,
            "Requirements": f"{RULE} {WARNING} {filler}",
            "Conformance": filler,
        },
    )
    closed = Work(
        "Terms for mulch and yield in field experiments",
        doi="10.5555/terms",
        authors=[],
        type="standard",
        access="closed",
        indexed=("crossref",),
    )
    return [readable, closed]


def blueprint_works():
    return [*(trial(author) for author in ("Abara", "Bielski", "Castell")), *standards()]


def blueprint(research_dir, server, **spec):
    return OnlineReview(research_dir, server, **{"deliverables": "BLUEPRINT", "formats": []} | spec)
