"""Invented papers for the stand-in services, and a review that searches them."""

from litmake.store import layout
from tests.support.reviews import RESULTS, Review
from tests.support.services_papers import Work

EMAIL = "tests@litmake.test"
MOISTURE = "Soil moisture was significantly higher with mulch than in the control plots (p = 0.01)."
_FILLER = (
    "The farm lies in a river valley, and its fields had been in rotation for many years before. "
    "Each plot was sown, weeded and harvested on the same days by the same team of workers. "
)


def trial(author: str, result: str = "higher", **fields) -> Work:
    """Its title and wording follow from `author`, so that no two are taken for one work."""
    found = RESULTS.get(result, result)
    design = f"We assigned {20 + len(author)} plots to mulch or to no mulch (control)."
    given = {
        "title": f"Mulch in the {author[::-1].title()} valley at {author}ton",
        "doi": f"10.5555/{author.lower()}",
        "authors": [f"Ada {author}"],
        "date": "2023-03-01",
        "abstract": f"We tested mulch in a field experiment near {author}ton. {design} {found}",
        "sections": {
            "Introduction": _FILLER * 4,
            "Methods": f"{design} {_FILLER * 4}",
            "Results": found,
            "Discussion": _FILLER * 4,
        },
    }
    return Work(**(given | fields))


def three_trials(**fields) -> list[Work]:
    return [trial(author, **fields) for author in ("Abara", "Bielski", "Castell")]


class OnlineReview(Review):
    """Every service is the stand-in's."""

    def __init__(self, research_dir, server, **spec):
        super().__init__(
            research_dir, **({"online": True, "email": EMAIL} | server.settings | spec)
        )

    def by_author(self) -> dict[str, dict]:
        """What curation decided, by the first author's surname."""
        sources = self.run_until("curate.online_views").json(layout.SOURCES)
        return {source["author"][0]["family"]: source["custom"] for source in sources}
