"""Which works are review articles, and which of three strategies find each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt

from litmake.records.library import Record
from litmake.records.question import Question, Unit
from litmake.records.searches import Search
from litmake.records.sources import Source
from litmake.store.resources import config_data
from litmake.text.terms import Terms, content_stems
from litmake.text.wording import query_words

PASS = "reviews"
_KEY_TERMS, _MOST_CITED, _CLOSEST = "key terms", "most cited", "closest to the sources"
_SAME_STRATEGY = {"most referenced": _CLOSEST}


def is_review(source: Source, record: Record) -> bool:
    """A pooled analysis of one sponsor's trials is no survey of the field."""
    genres = Terms(config_data("reviews.yaml")["genres"])
    own = " ; ".join([record.title, *record.custom.publication_types])
    phrases = filter(genres.occur_in, config_data("sources.yaml")["pooled_in_abstract"])
    return source.custom.pooled and (
        genres.occur_in(own) or Terms(phrases).occur_in(record.abstract)
    )


def search_known(
    summaries: Mapping[str, str],
    citations: Mapping[str, int],
    primary: list[Source],
    question: Question,
    units: list[Unit],
) -> list[Search]:
    """The strategies, applied to the run's own reviews. `summaries` are titles with abstracts."""
    limits = config_data("reviews.yaml")
    wanted = list(dict.fromkeys(term for unit in units for term in unit.key_terms))
    subject, matter = Terms(question.all_terms), Terms(wanted)
    field = Counter(stem for s in primary for stem in content_stems(f"{s.title} {s.abstract}"))
    likeness = {own: _cosine(Counter(content_stems(t)), field) for own, t in summaries.items()}

    def best(scores: Mapping[str, float], least: float) -> list[str]:
        ranked = sorted(scores, key=lambda own: (-scores[own], own))
        return [own for own in ranked[: limits["per_strategy"]] if scores[own] >= least]

    by_terms = [own for own, t in summaries.items() if subject.occur_in(t) and matter.occur_in(t)]
    asked = {
        _KEY_TERMS: (query_words(question.all_terms, wanted), by_terms),
        _MOST_CITED: ("by the services' counts, where known", best(citations, 1)),
        _CLOSEST: ("by the words of titles and abstracts", best(likeness, limits["closeness"])),
    }
    return [
        Search(unit="", pass_name=PASS, aim=aim, query=query, service="library", hits=hits)
        for aim, (query, hits) in asked.items()
    ]


def found_by(searches: list[Search]) -> dict[str, list[str]]:
    """Each review's strategies. One that several units or services share counts once."""
    strategies = defaultdict(set)
    for search in searches:
        for hit in search.hits:
            strategies[hit].add(_SAME_STRATEGY.get(search.aim, search.aim))
    return {hit: sorted(own) for hit, own in strategies.items()}


def _cosine(first: Counter[str], second: Counter[str]) -> float:
    lengths = sqrt(sum(n * n for n in first.values()) * sum(n * n for n in second.values()))
    return sum(n * second[word] for word, n in first.items()) / (lengths or 1)
