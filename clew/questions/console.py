"""Cypher of the user's own, and what helps to write it."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from clew.cypher import catalog, user_data
from clew.cypher.console import run_query
from clew.cypher.database import Database
from clew.cypher.store import read_sources, store_id
from clew.errors import check_range
from clew.index.workspace import Workspace
from clew.results.chains import ChainAnswer
from clew.results.query import DEFAULT_SECONDS, Label, QueryResult, SavedQueries, Schema

MAX_QUERY_LENGTH = 1_000_000
_SCHEMA_LABELS, _SCHEMA_TYPES = 15, 30


def cypher(
    workspace: Workspace,
    query: str,
    parameters: Mapping[str, Any] | None,
    write: bool,
    max_rows: int,
    timeout: float | None,
) -> QueryResult:
    check_range("The query's length", len(query.strip()), 1, MAX_QUERY_LENGTH)
    # Also starts the server, which must not count against the time limit.
    store_id(database := workspace.database)
    seconds = timeout or (None if write else DEFAULT_SECONDS)
    return run_query(
        database, query, parameters or {}, write=write, max_rows=max_rows, seconds=seconds
    )


def holds_other_data(database: Database) -> bool:
    return user_data.holds_other_data(database)


def saved_queries() -> SavedQueries:
    return SavedQueries(tuple(catalog.saved_queries()))


def as_cypher(answer: ChainAnswer) -> tuple[str, dict[str, Any]]:
    steps = (pairwise(concept.key for concept in chain.concepts) for chain in answer.chains)
    hops = dict.fromkeys(step for chain in steps for step in chain)
    return catalog.query("console.hops"), {"hops": [list(hop) for hop in hops]}


def browsing_query(what: str, name: str) -> str:
    """For a few `nodes` with a label, or a few `relationships` of a type, of a loaded source."""
    return catalog.query(f"console.some_{what}", name=catalog.quoted([name]))


def any_link(database: Database) -> list[str]:
    """The keys of two concepts that a fact joins, or none."""
    return [key for row in database.read(catalog.query("console.any_link")) for key in row]


def schema(database: Database) -> Schema:
    def property_keys(label: str) -> tuple[str, ...]:
        text = catalog.query("console.property_keys", label=catalog.quoted([label]))
        return tuple(row[0] for row in database.read(text))

    nodes, relationships = Counter[str](), Counter[str]()
    for source in read_sources(database).values():
        nodes.update(source.counts["nodes"])
        relationships.update(source.counts["relationships"])
    labels = [Label(name, n, property_keys(name)) for name, n in nodes.most_common(_SCHEMA_LABELS)]
    return Schema(tuple(labels), dict(relationships.most_common(_SCHEMA_TYPES)))
