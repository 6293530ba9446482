"""The gates' checks in a reader's words. One that is not listed goes by its name."""

_ASKED = {
    "addresses_thesis": "each section keeps to its subject",
    "citations_support": "each citation bears out its sentence in meaning",
    "coherent": "the argument holds together",
    "cross_cutting_theme": "a theme runs across the sections",
    "data_has_method": "key figures come with their method",
    "draws_on_every_section": "the conclusion draws on every section",
    "fits_introduction": "the sections fit the introduction",
    "matches_outline": "the introduction matches the outline",
    "no_obvious_gap": "nothing obvious is missing",
    "one_voice": "the text has one voice",
    "previews_sections": "the introduction previews the sections",
    "question_specific": "the question is specific",
    "sections_agree": "the sections agree",
    "sections_build": "the sections build on each other",
    "themes_covered": "the reviews cover the main themes",
    "themes_valid": "the themes hold",
    "theses_testable": "the theses can be tested",
    "thesis_sound": "each thesis is sound",
}
_MEASURED = {
    "citations_dated": "dates of the cited works",
    "converged": "reviews found in two ways",
    "out_of_scope": "limits of the scope",
    "p1_fixed": "lesser faults left open",
    "paper_count": "papers cited",
    "papers_at_most": "most papers cited",
    "recent_papers": "recent papers cited",
    "review_count": "reviews found",
    "reviews_wanted": "reviews found",
    "sections_at_least": "fewest sections",
    "sections_at_most": "most sections",
    "share_at_least": "least share of the text",
    "share_at_most": "greatest share of the text",
    "sources_checked": "sources checked for retraction",
    "words_at_least": "minimum length",
    "words_at_most": "maximum length",
}


def check_words(name: str) -> str:
    """A noun phrase."""
    if name in _ASKED:
        return f"whether {_ASKED[name]}"
    return _MEASURED.get(name, name.replace("_", " "))
