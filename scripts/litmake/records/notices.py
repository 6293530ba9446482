"""Editorial notices about published works."""

from typing import Literal

from litmake.records.base import Model

Nature = Literal["retraction", "concern", "correction", "reinstatement", "other"]


class Notice(Model):
    """One notice about one work. A work may have several, and the latest may undo the others."""

    doi: str = ""
    pmid: str = ""
    title: str = ""
    notice_doi: str = ""
    """May equal `doi`, where the publisher replaced the work with the notice."""
    nature: Nature
    date: str = ""
    """In ISO form, as exact as it is known."""
    reason: str = ""
    source: str = "Retraction Watch"
