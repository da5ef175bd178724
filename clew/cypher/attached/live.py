"""Single nodes and relationships of a user's graph, as they are now."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from clew.cypher.attached.graph import value_of
from clew.cypher.batches import batches, overlapped
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.reader import MOST_NUMBERS
from clew.records import Properties

_NODES_PER_BATCH = 1_000
_MOST_PARALLEL = 20
_MOST_ITEMS = 100
"""Of a list on a relationship. Evidence has no room for more."""


class NodeRequest(NamedTuple):
    node_id: int
    key_properties: Sequence[str] | None
    """None for a node that only all its properties identify."""
    lists: Sequence[Sequence[str]] = ()
    """For each of these groups of properties, their items are read."""


class LiveNode(NamedTuple):
    element_id: str
    labels: list[str]
    values: dict[str, str | None]
    """The text of each property that identifies it."""
    column: Any


def nodes(
    database: Database, requests: Sequence[NodeRequest], column: str | None = None, **values: Any
) -> Iterator[LiveNode | None]:
    """For each request, the node that has its id now. `column` is read instead of the lists."""
    lists = f"[names IN node[2] | {query('attached.items', names='names')}]"
    text = query("attached.live_nodes", value=value_of("name"), column=column or lists)

    def read(batch: list[NodeRequest]) -> list[LiveNode | None]:
        ((rows,),) = database.read(text, nodes=list(map(tuple, batch)), **values)
        found = {
            node_id: LiveNode(element_id, labels, dict(pairs), last)
            for node_id, element_id, labels, pairs, last in rows
        }
        return [found.get(request.node_id) for request in batch]

    if len(requests) <= _NODES_PER_BATCH:
        yield from read(list(requests)) if requests else ()
        return
    for _, found in overlapped(read, batches(requests, limit=_NODES_PER_BATCH)):
        yield from found


def edges(
    database: Database, wanted: Sequence[tuple[int, int, str]], weights: Mapping[str, str]
) -> list[list[Properties]]:
    """For each (tail id, head id, type), the properties of the heaviest such relationships."""
    text = query("attached.live_edges", weight=query("attached.weight"))
    numbered = [[number, *edge] for number, edge in enumerate(wanted)]
    limits = {"limit": _MOST_PARALLEL, "items": _MOST_ITEMS, "numbers": MOST_NUMBERS}
    ((rows,),) = database.read(text, edges=numbered, weights=dict(weights), **limits)
    found: list[list[Properties]] = [[] for _ in wanted]
    for number, parallel in rows:
        found[number] = [
            {name: [item for item in items if item] for name, items in own} for own in parallel
        ]
    return found


def description(node: LiveNode, key_properties: Sequence[str] | None) -> Properties:
    """What a query needs to find this node again, and no other that has been given its id."""
    values = {name: text or "" for name, text in node.values.items()}
    described = {"element": node.element_id, "labels": node.labels, "values": values}
    return described | ({} if key_properties is not None else {"has_all_values": True})


def query_for_described(name: str) -> str:
    return query(f"attached.{name}", is_wanted=query("attached.is_wanted", value=value_of("name")))
