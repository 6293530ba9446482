"""Papers that do not exist."""

from litmake.services.query import Query
from tests.support.services_papers import Work

BODY = {
    "Introduction": "Compacted soil drains badly, and growers look for cheap ways to loosen it.",
    "Methods": "We assigned 24 plots at random to a rye cover crop or to bare fallow.",
    "Results": "Bulk density was lower under rye than under fallow (1.21 vs 1.39, p = 0.01).",
    "Discussion": "The roots of rye seem to open the soil within a single winter.",
}
QUERY = Query([["cover crop", "rye"], ["soil"]])


def work(name, **changes):
    fields = {
        "title": f"Cover crops and soil density on {name} farms",
        "doi": f"10.5555/{name}",
        "abstract": "We sowed rye as a cover crop and measured the soil.",
        "sections": BODY,
    }
    return Work(**(fields | changes))


WORKS = [
    work("open", citations=40, references=["10.5555/old"], versions=["10.5555/early"]),
    work("old", date="1999-05-01", citations=900, access="closed", pmcid="PMC7"),
    work("printed", access="pdf", references=["10.5555/open"], venue="Small", citedness=0.4),
    work("walled", access="paywall", updates=["correction"]),
    work("false", updates=["expression_of_concern", "retraction"]),
    work("restored", updates=["retraction", "reinstatement"]),
    work("survey", type="review", access="html"),
    work("norm", type="standard", authors=[], indexed=("crossref", "openalex")),
    work("odd", doi="10.5555/(sici)1,2|3+4<5::a>#6;2-x"),
    work("early", type="preprint", affiliated=False, access="pdf", indexed=("arxiv", "openalex")),
    work("blog", doi="", access="html", indexed=("searxng",)),
    work("tyres", title="Tyre pressure on wet clay", abstract="We drove a tractor."),
]
