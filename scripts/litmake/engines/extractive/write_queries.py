"""Counterevidence queries from a fixed list of phrases."""

from litmake.engines.tasks.write_queries import Queries, Query, WriteQueries
from litmake.store.resources import config_data


def answer(_task: WriteQueries) -> Queries:
    phrases = config_data("counterevidence.yaml")
    return Queries(queries=[Query(aim=aim, terms=terms) for aim, terms in phrases.items()])
