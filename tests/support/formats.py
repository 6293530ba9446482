"""An invented review with something for every part of a page, and markup in every text."""

import re

from tests.support.reviews import Review

HOSTILE = (
    r"""<script>alert(1)</script> <img src=x onerror=alert(2)> "' ![a](b) *b* | $a$ \input{x} """
    r"""[@abara] `c` #panic("typst") // {{ 7*7 }} </title> ~ % & <l> @r"""
)
HOSTILE_TITLE = r'=SUM(1) mulch &lt;img src=x onerror=alert(3)&gt; #read("x") \input{y} $5 {'
HOSTILE_QUOTE = r"Yield was higher with mulch than in the control plots (<i>5 | #f() \x, p = 0.01)."
BEFORE, AFTER = "The summer was dry.", "No plot was lost."
SCRIPTS = "Мульча, λάχανο"
PAGE = "synthesis/final_deliverable.html"

_STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="{kind}" version="1.0">
<info><title>t</title><id>t</id><updated>2020-01-01T00:00:00+00:00</updated></info>
<citation>{citation}</citation>{bibliography}</style>"""
_NAME = '<names variable="author"><name form="short"/></names>'
_YEAR = '<date variable="issued" prefix=" "><date-part name="year"/></date>'
STYLES = {
    "author-date": _STYLE.format(
        kind="in-text",
        citation=f'<layout prefix="(" suffix=")" delimiter="; ">{_NAME}{_YEAR}</layout>',
        bibliography='<bibliography><layout><text variable="title"/></layout></bibliography>',
    ),
    "note": _STYLE.format(
        kind="note",
        citation=f'<layout prefix="See " delimiter="; ">{_NAME}{_YEAR}</layout>',
        bibliography="",
    ),
}


def mixed_review(research_dir) -> Review:
    review = Review(
        research_dir,
        research_question=f"Does mulch raise yield? {HOSTILE}",
        user_context={"use_case": HOSTILE},
        formats=["html", "docx", "pdf", "tex"],
    )
    result = "Yield was significantly higher with mulch than in the control plots (p = 0.04)."
    review.add("Abara", f"{BEFORE} {result} {AFTER}", id="abara:2020_mulch")
    review.add("Bielski", title=f"Mulch on black earth ({SCRIPTS})", doi=None, url="javascript:x")
    review.add("Castell", "lower", full=False)
    review.add("Dunmore", re.sub(r"[\\<|]", r"\\\g<0>", HOSTILE_QUOTE), title=HOSTILE_TITLE)
    review.add("Eklund", "null", authors=["Éklund, Åsa"])
    review.add("Farrow", title="RETRACTED: Mulch doubles everything")
    review.write("library/copy.md", review.text("library/abara.md") + "\nA second copy.\n")
    review.write(
        "library/stars.md",
        "---\ntitle: Counting stars\nauthors: [Gale]\nyear: 2020\n---\n\n## Abstract\n\nMany.\n",
    )
    return review
