"""Which options a paper tests, and what all of its arms have in common."""

from collections.abc import Iterator
from itertools import pairwise

from litmake.engines.extractive.reading.names import Names
from litmake.engines.extractive.reading.rivals import DOSE
from litmake.engines.extractive.reading.treatments import Treatment
from litmake.engines.extractive.reading.wording import has, pattern, words

CONTROL = r"\b(?:<inert>|<bare_control>)\b(?!-controlled|-adjusted|-corrected)"
_ADDED = rf"(?: \(?{DOSE}\)?)? ?(?:[+/–-]|-?<combined>-?) ?(?:{DOSE} )?(?:[a-z]+ )?"
_CARRIES = r" <carrying> (?:\S+ ){0,4}"
_TWO_FORMS = r"\b<manner> (?i:versus|vs\.?|and|or) <manner> $"
_THEN = r"(?: \([^()]*\))? <given>\b[^,;]{0,30}, followed by\b.*\b<arm>\b"
_SETTING = (
    r"\b<added_to> (?:[\d.]+ ?% )?(?:\w+ )?$"
    r"|(?i:\b(?:in|during|under|undergoing) $|\bdifferent doses of .* combined with $)"
    r"|(?i:\b(?:after|following|during|under) (?:[\w-]+ ){1,2}(?:with|using) (?:[\w.%-]+ )?$)"
    r"|(?i:\b(?:effects?|impact) of .* on (?:(?!with|vs|versus|compar|of |by )[^:.?–—])*$)"
)
_CAUSE = r"(?i)(?:-induced|-associated| injection pain| alone (?:and|or) (?:in comb\w+ )?with)\b"
_JOINS = r"(?:[+/-]|<combined>) ?$"


def tested_options(names: Names, summary: list[str]) -> list[Treatment]:
    """Those of the title, which comes first, or else those of the abstract."""
    tested = _options_in(names, summary[:1]) or _options_in(names, summary)
    if not has("inert", " ".join(summary)) or words("many_arms", "against").search(summary[0]):
        return tested
    # Members that are named as "A + B" are one arm's ingredients.
    added = {
        other.member
        for text in summary
        for one, other in _joined(names, text)
        if one.option == other.option and one.member != other.member
    }
    return [given for given in tested if given.member not in added] or tested[:1]


def given_to_all(names: Names, title: str, results: list[str]) -> set[str]:
    """The options that a title names only as in "B added to A", and that name no arm."""
    shared: set[str] = set()
    tested: set[str] = set()
    for given, start, end in names.find(title):
        is_base = pattern(r"\b<everyone_had> $").search(title, 0, start)
        is_arm = pattern(r"(?: \w+)? (?:or|<against>)\b").match(title, end)
        (shared if is_base and not is_arm else tested).add(given.option)
    for text in results if shared - tested else ():
        for given, start, end in names.find(text):
            if pattern(r" <arm>\b").match(text, end) and not pattern(_JOINS).search(text, 0, start):
                tested.add(given.option)
    return shared - tested


def only_setting(names: Names, title: str) -> set[str]:
    """The options that a title names only as a base, a cause or an outcome: "effect of B on A"."""
    setting: set[str] = set()
    tested: set[str] = set()
    for given, start, end in names.find(title):
        is_setting = pattern(_SETTING).search(title, 0, start) or pattern(_CAUSE).match(title, end)
        is_arm = pattern(r"(?: \w+)? (?:or|<against>)\b").match(title, end)
        (setting if is_setting and not is_arm else tested).add(given.option)
    return setting - tested


def in_both_arms(names: Names, title: str) -> set[str]:
    """The A of a title's "B plus A or A alone", if no arm is said to lack it."""
    found = [mention for mention in names.find(title) if mention.treatment.option]
    added = {given.option for given, start, _ in found if pattern(_JOINS).search(title, 0, start)}
    alone = {given.option for given, _, end in found if pattern(r" <alone>\b").match(title, end)}
    return set() if has("inert", title) or title.count(",") > 1 else added & alone


def shows_control(names: Names, summary: list[str], results: list[str]) -> bool:
    """Whether the paper speaks of an arm that only lacks the option."""
    alone = [
        mention.treatment
        for text in summary
        for mention in names.find(text)
        if pattern(r"(?: \S+){0,2} <alone>\b").match(text, mention.end)
    ]
    said = " . ".join(summary)
    if pattern(CONTROL).search(said) or has("placebo", said):
        return True
    if alone:
        return not all(given.option for given in alone)
    return words("lacking", "alone").search(said) is not None or any(
        pattern(CONTROL).search(text) for text in results
    )


def is_head_to_head(title: str, abstract: list[str]) -> bool:
    """Whether the other arm had a rival treatment, or more of a shared one, and none had less."""
    said = " . ".join([title, *abstract])
    if has("placebo", said) or has("inert", said):
        return False
    against = pattern(r"(?i)\b(?:versus|vs|compared (?:with|to))\b").search(title)
    is_rival = against and not words("alone", "control", "lacking").search(title, against.end())
    return has("intensified", said) or bool(
        is_rival and not has("many_arms", said) and not pattern(CONTROL).search(said)
    )


def partners(names: Names, title: str) -> set[str]:
    """The B of a title's "A/B" or "A-B", a mixture whose effect is not that of the option A."""
    found = [mention for mention in names.find(title) if mention.treatment.option]
    beside = (
        pattern(r"([A-Za-z]{6,})/$").search(title, 0, start)
        or pattern(r"(?: \w+ate)?/([A-Za-z]{6,})").match(title, end)
        or pattern(r"-(?!\w+(?:ed|ing|[ae]nt|ive|ic|al|y)\b)([a-z]{8,})").match(title, end)
        for _, start, end in found
    )
    options = {title[start:end].lower() for _, start, end in found}
    return {match[1].lower() for match in beside if match} - options


def given_first(names: Names, summary: list[str]) -> set[str]:
    """As in "A was given, followed by saline (group 1) or more A (group 2)"."""
    return {
        given.option
        for text in summary
        for given, start, end in names.find(text)
        if pattern(_THEN).match(text, end)
        and not words("arm", "allocated", "inert").search(text, 0, start)
    }


def compares_forms(names: Names, title: str) -> bool:
    """Whether a title compares two forms of an option, as in "oral versus topical A"."""
    found = [mention for mention in names.find(title) if mention.treatment.option]
    return any(pattern(_TWO_FORMS).search(title, 0, start) for _, start, _ in found) or any(
        one.treatment == other.treatment and has("against", title[one.end : other.start])
        for one, other in pairwise(found)
    )


def varies_option(names: Names, title: str) -> bool:
    """Whether a title gives an option alone, or with different things."""
    return any(
        given.option and pattern(r"(?: \w+)? (?:<alone>|with different)\b").match(title, end)
        for given, _, end in names.find(title)
    )


def added_to(
    names: Names, summary: list[str], design: list[str], results: list[str]
) -> frozenset[str]:
    """The treatments that the paper adds an option to.

    If the title sets the option against something, only the abstract is trusted to say so.
    """
    if pattern(r"(?i)\b(?:versus|vs|compar\w+ with) ").search(summary[0]):
        design, results = summary, []
    pairs = (pair for text in design for pair in _joined(names, text))
    joined = (n for a, b in pairs if a.option or b.option for n in (*a.others, *b.others))
    return frozenset([*joined, *_given_alone(names, [*design, *results])])


def _options_in(names: Names, texts: list[str]) -> list[Treatment]:
    found = (mention.treatment for text in texts for mention in names.find(text))
    named = [Treatment(given.option, given.member) for given in found if given.option]
    return list(dict.fromkeys([t for t in named if t.member != t.option] or named))


def _joined(names: Names, text: str) -> Iterator[tuple[Treatment, Treatment]]:
    for one, other in pairwise(names.find(text)):
        between = text[one.end : other.start]
        if (
            pattern(_ADDED).fullmatch(text, one.end, other.start)
            or pattern(_CARRIES).fullmatch(between)
            or (text.endswith("combination of ", 0, one.start) and between == " and ")
        ):
            yield one.treatment, other.treatment


def _given_alone(names: Names, texts: list[str]) -> set[str]:
    """If A is given "alone" and the option never is, the option was added to A."""
    alone = [
        mention.treatment
        for text in texts
        if has("alone", text)
        for mention in names.find(text)
        if pattern(r"(?: [A-Z])? alone\b").match(text, mention.end)
    ]
    return set() if any(t.option for t in alone) else {n for t in alone for n in t.others}
