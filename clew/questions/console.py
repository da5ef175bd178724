"""Cypher of the user's own, and what helps to write it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from clew.cypher import catalog, user_data
from clew.cypher.attached.live import query_for_described
from clew.cypher.console import run_query
from clew.cypher.database import Database
from clew.cypher.store import Source, store_id
from clew.errors import check_range
from clew.index.workspace import Workspace
from clew.records import identifier
from clew.results.chains import ChainAnswer
from clew.results.query import DEFAULT_SECONDS, Label, QueryResult, SavedQueries, SavedQuery, Schema

MAX_QUERY_LENGTH = 1_000_000
_SCHEMA_LABELS, _SCHEMA_TYPES = 15, 30


def cypher(
    workspace: Workspace,
    query: str,
    parameters: Mapping[str, Any] | None,
    write: bool,
    max_rows: int,
    timeout: float | None,
    source: str | None,
) -> QueryResult:
    check_range("The query's length", len(query.strip()), 1, MAX_QUERY_LENGTH)
    database = _database(workspace, source)
    # Also starts the server, which must not count against the time limit.
    store_id(database)
    seconds = timeout or (None if write else DEFAULT_SECONDS)
    return run_query(
        database, query, parameters or {}, write=write, max_rows=max_rows, seconds=seconds
    )


def _database(workspace: Workspace, source: str | None) -> Database:
    if source is None:
        return workspace.database
    known = workspace.catalog()
    return known.database_of(known.named(source))


def holds_other_data(database: Database) -> bool:
    return user_data.holds_other_data(database)


def saved_queries(workspace: Workspace) -> SavedQueries:
    known = workspace.catalog()

    def fitted(saved: SavedQuery, sample: str) -> SavedQuery:
        if not (rows := workspace.database.read(sample) if known.store else []):
            return replace(saved, fits=False)
        return replace(saved, parameters=dict(zip(saved.parameters, rows[0], strict=False)))

    def build() -> SavedQueries:
        own = [query for s in known.sources.values() if s.attachment for query in _examples(s)]
        return SavedQueries((*starmap(fitted, catalog.saved_queries()), *own))

    return known.cache.get("saved queries", build)


def _examples(attached: Source) -> Iterator[SavedQuery]:
    """For its commonest label and relationship type."""
    for what in ("nodes", "relationships"):
        for name, _ in Counter(attached.counts[what]).most_common(1):
            title, text = f"Some {name} {what} of {attached.name}", browsing_query(what, name)
            yield SavedQuery(f"{attached.name}-{what}", title, text, {}, source=attached.name)


def as_cypher(workspace: Workspace, answer: ChainAnswer) -> tuple[str, dict[str, Any]]:
    known = workspace.catalog()
    attached = {source.name for source in known.sources.values() if source.attachment}
    steps = dict.fromkeys(
        (hop.source if hop.source in attached and not hop.crossing else None, a.key, b.key)
        for chain in answer.chains
        for a, b, hop in chain.steps
    )
    hops: list[list[str]] = []
    by_source: dict[str, list[list[str]]] = defaultdict(list)
    for source, a, b in steps:
        (by_source[source] if source else hops).append([a, b])
    if not by_source:
        return catalog.query("console.hops"), {"hops": hops}
    edges = []
    for source, pairs in by_source.items():
        found = known.attached_reader(source).descriptions(key for pair in pairs for key in pair)
        edges += [[found[a], found[b]] for a, b in pairs if a in found and b in found]
    text = query_for_described("hops")
    if not hops:
        return text, {"edges": edges}
    return f"{catalog.query('console.hops')}\nUNION ALL\n{text}", {"hops": hops, "edges": edges}


def browsing_query(what: str, name: str) -> str:
    """For a few `nodes` with a label, or a few `relationships` of a type, of a loaded source."""
    return catalog.query(f"console.some_{what}", name=catalog.quoted([identifier(name)]))


def any_link(workspace: Workspace) -> list[str]:
    """The keys of two concepts that a fact joins, or none."""
    known = workspace.catalog()
    rows = workspace.database.read(catalog.query("console.any_link")) if known.store else []
    if rows or not any(source.attachment for source in known.sources.values()):
        return [key for row in rows for key in row]
    network = known.snapshot().network
    facts = network.chosen_facts().nonzero()[0][:1]
    return [network.concept(vertex).key for fact in facts for vertex in network.ends(fact)]


def schema(workspace: Workspace, source: str | None) -> Schema:
    known, database = workspace.catalog(), _database(workspace, source)
    nodes, relationships = Counter[str](), Counter[str]()
    sampled: dict[str, list[str]] = {}
    for each in known.sources.values():
        if known.database_of(each) is database:
            nodes.update(each.counts["nodes"])
            relationships.update(each.counts["relationships"])
            rules = each.attachment.rules if each.attachment else {}
            sampled |= {label: rule.properties for label, rule in rules.items()}

    def property_keys(label: str) -> tuple[str, ...]:
        if label in sampled:
            return tuple(sampled[label])
        text = catalog.query("console.property_keys", label=catalog.quoted([label]))
        return tuple(row[0] for row in database.read(text))

    labels = [Label(name, n, property_keys(name)) for name, n in nodes.most_common(_SCHEMA_LABELS)]
    return Schema(tuple(labels), dict(relationships.most_common(_SCHEMA_TYPES)))
