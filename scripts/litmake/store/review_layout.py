"""The files and names that only a REVIEW has. See `layout`."""

REVIEWS = "discovery/reviews.json"
REVIEWS_MD = "discovery/reviews.md"
ASSIGNMENT = "work/assignments/{section}.json"
GROUNDWORK = "work/groundwork.json"
SECTION = "work/sections/{section}.json"
SECTION_MD = "sections/{section}.md"
SYNTHESIS_MD = "sections/synthesis.md"
SUPPLEMENT = "sections/{section}"

OUTLINE, INTRODUCTION, THEMES, CONCLUSION = "outline", "introduction", "themes", "conclusion"
PARTS = (OUTLINE, "answer", INTRODUCTION, THEMES, CONCLUSION)
"""What `edits/` may hold beside the outline's sections."""
RESERVED = (*PARTS, "summary", "scope", "reviews", "papers", "synthesis", "final")
"""No section may have one of these ids, since files or decisions go by them."""
SECTION_PATTERN = rf"(?!(?:{'|'.join(RESERVED)})\.)[^/.]+"

PAPERS_GATE = "papers-by-section"
WRITTEN_GATE = "written-{section}"
QUICK_GATE = "section-{section}"
