"""The one writer: it brings a source's nodes and relationships in line with the staged records.

It reads each changed node and relationship just before it writes to it. The comparison's copy
will not do, since it lacks what users set, and they may have set more in the meantime.
"""

import reprlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import astuple

from clew.cypher.batches import SENDERS, batches, overlapped
from clew.cypher.catalog import query, quoted
from clew.cypher.lease import Lease
from clew.cypher.ownership import EDGE_PROPERTIES, INPUT_VALUE, merge_properties, own_edge
from clew.cypher.staging import PendingEdges, PendingNode, StagedRecords
from clew.cypher.store import Source
from clew.cypher.writes import Statement
from clew.identity import Identity, checksums, unpaired
from clew.progress import stage
from clew.records import Edge, Properties, key_of
from clew.results.sources import Clash

_UNFINISHED = 0
_FIXED_EDGE_COLUMNS = 5
_STEP_ROWS = 500
_CREATE = "create_edges"

_Step = tuple[str, list[Any]]
"""A query that writes relationships, and some rows for it."""


class _StoredEdge(NamedTuple):
    element: str
    properties: Properties
    own_names: tuple[str, ...]

    @property
    def is_retired(self) -> bool:
        return "_shape" not in self.properties

    @property
    def has_additions(self) -> bool:
        return not self.properties.keys() <= {*self.own_names, *EDGE_PROPERTIES}


_StoredEdges = dict[tuple[str, int], list[_StoredEdge]]
"""One node's relationships, by type and target."""


class Writer:
    def __init__(
        self, lease: Lease, source: Source, staged: StagedRecords, identity: Identity
    ) -> None:
        self._lease = lease
        self._source = source
        self._staged = staged
        self._identity = identity
        self._edge_names = sorted({n for s in staged.shapes if not s.labels for n in s.names})
        self._edge_shapes = {s.names: n for n, s in enumerate(source.shapes) if not s.labels}
        self._node_ids = staged.node_ids()
        self.kept_edges = 0
        self.clashes: list[Clash] = []

    def write(self) -> None:
        stored_nodes, _ = self._staged.count_stored()
        # Where all is new, the order of the batches does not matter.
        senders = 1 if stored_nodes else SENDERS
        with stage("Writing nodes", self._staged.workload.records) as advance:
            nodes = batches(self._staged.pending_nodes(), lambda node: node.weight)
            for batch, created in overlapped(self._send_nodes, nodes, senders):
                self._node_ids.update(created)
                advance(len(batch))
        with stage("Writing relationships", self._staged.workload.edges) as advance:
            steps = batches(self._edge_steps(), lambda step: len(step[1]))
            for _, done in overlapped(self._send_steps, steps, senders):
                advance(done)

    def _send_nodes(self, nodes: list[PendingNode]) -> list[tuple[str, int]]:
        """Write nodes, and return the record's id and Neo4j's of each new one."""
        new: dict[tuple[str, ...], list[PendingNode]] = defaultdict(list)
        for node in nodes:
            if node.node_id is None:
                new[node.labels].append(node)
        statements: list[Statement] = []
        for labels, group in new.items():
            rows = [node_properties(self._source, node) for node in group]
            statements.append((query("write.create_nodes"), {"rows": rows, "labels": labels}))
        if changed := [node for node in nodes if node.node_id is not None]:
            statements += self._node_updates(changed)
        answers = self._lease.write(statements)
        # A user's edge from any source to such a node becomes a fact, or ceases to be one.
        if any(rows[0][0] for rows in answers[len(new) :]):
            self._lease.writes.affects_all_sources = True
        return [
            (node.id, node_id)
            for group, answer in zip(new.values(), answers, strict=False)
            for node, node_id in zip(group, answer[0][0], strict=True)
        ]

    def _node_updates(self, nodes: list[PendingNode]) -> Iterator[Statement]:
        ids = [node.node_id for node in nodes]
        pairs = self._lease.database.read(query("stored.properties"), ids=ids)[0][0]
        stored = dict(pairs)
        groups: dict[tuple[str, str], list[Properties]] = defaultdict(list)
        for node in nodes:
            old = stored.get(node.node_id, {})
            labels = ("Retired", *self._source.shapes.shape_of(old).labels)
            gone = [label for label in labels if label not in node.labels]
            row = self._merge(node.id, None, old, node.properties)
            row |= _bookkeeping(self._source, node, _UNFINISHED)
            groups[quoted(node.labels), quoted(gone)].append(row)
        for (added, removed), rows in groups.items():
            yield query("write.update_nodes", labels=added, old_labels=removed), {"rows": rows}

    def _merge(self, id_: str, type_: str | None, old: Properties, new: Properties) -> Properties:
        """The updates for a node, or for one of its relationships if there is a `type_`."""
        updates, clashes = merge_properties(old, self._source.shapes.shape_of(old).names, new)
        self.clashes += [
            Clash(
                key_of(self._source.name, id_),
                type_,
                property=name,
                user_value=reprlib.repr(old[name]),
                input_value=reprlib.repr(new[name]),
                other_property=other,
                keeps_user_value=other.startswith(INPUT_VALUE),
            )
            for name, other in clashes.items()
        ]
        return updates

    def _edge_steps(self) -> Iterator[_Step]:
        node_ids = self._node_ids
        for records in batches(self._staged.pending_edges(), lambda r: 1 + len(r.edges)):
            stored = self._stored_edges([node_ids[r.id] for r in records if not r.is_new])
            for record in records:
                if record.is_new:
                    yield from self._create(record, record.edges)
                else:
                    yield from self._steps_of(record, stored.get(node_ids[record.id], {}))
                    yield "finish_nodes", [(node_ids[record.id], record.hash)]

    def _stored_edges(self, ids: list[int]) -> dict[int, _StoredEdges]:
        stored: dict[int, _StoredEdges] = defaultdict(lambda: defaultdict(list))
        if ids:
            rows = self._lease.database.stream(query("stored.edges"), ids=ids)
            for start, type_, target, element, properties in rows:
                names = self._source.shapes.shape_of(properties).names
                stored[start][type_, target].append(_StoredEdge(element, properties, names))
        return stored

    def _steps_of(self, record: PendingEdges, stored: _StoredEdges) -> Iterator[_Step]:
        """A relationship that is the same as before is updated, and keeps what a user set."""
        parallel: dict[tuple[str, int], list[Edge]] = {ends: [] for ends in stored}
        for edge in record.edges:
            parallel.setdefault((edge.type, self._node_ids[edge.target]), []).append(edge)
        for (type_, target), new in parallel.items():
            # Of identical edges, one with a user's property is the last to go and the first back.
            found = stored.get((type_, target), [])
            found.sort(key=lambda edge: (not edge.has_additions, edge.is_retired))
            old = [own_edge(type_, "", e.properties, self._source.shapes) for e in found]
            pairs = self._identity.pair_edges(old, new) if old and new else []
            for i, j in pairs:
                differs = old[i].properties != new[j].properties or old[i].written != new[j].written
                if differs or found[i].is_retired:
                    yield self._update(record, found[i], new[j])
            removed, added = unpaired(old, new, pairs)
            yield from self._create(record, [new[j] for j in added])
            yield from (self._remove(found[i]) for i in removed if not found[i].is_retired)

    def _create(self, record: PendingEdges, edges: list[Edge]) -> list[_Step]:
        ids, names, shapes = self._node_ids, self._edge_names, self._edge_shapes
        tail = ids[record.id]
        rows = [
            (tail, ids[target], type_, shapes[tuple(own)], written or None, *map(own.get, names))
            for type_, target, own, written in map(astuple, edges)
        ]
        return [(_CREATE, rows[at : at + _STEP_ROWS]) for at in range(0, len(rows), _STEP_ROWS)]

    def _update(self, record: PendingEdges, old: _StoredEdge, new: Edge) -> _Step:
        updates = self._merge(record.id, new.type, old.properties, new.properties)
        updates["_shape"] = self._source.shapes.index((), new.properties)
        updates["_written"] = new.written or None
        return "update_edges", [(old.element, updates)]

    def _remove(self, edge: _StoredEdge) -> _Step:
        if not edge.has_additions:
            return "delete_edges", [edge.element]
        self.kept_edges += 1
        updates = {"_retired": True, "_own": edge.own_names, "_shape": None}
        return "update_edges", [(edge.element, updates)]

    def _send_steps(self, steps: list[_Step]) -> int:
        """Write one transaction, and return the number of relationships that it created."""
        groups: dict[str, list[Any]] = defaultdict(list)
        for name, rows in steps:
            groups[name] += rows
        columns = enumerate(self._edge_names, _FIXED_EDGE_COLUMNS)
        values = "".join(f", {quoted([name])}: row[{column}]" for column, name in columns)
        statements = [(query(f"write.{n}", values=values), {"rows": groups[n]}) for n in groups]
        self._lease.write(statements)
        return len(groups[_CREATE])


def node_properties(source: Source, node: PendingNode) -> Properties:
    """All that a new node holds."""
    properties = node.properties | _bookkeeping(source, node, node.hash)
    if written := checksums(node.properties):
        properties["_written"] = written
    return properties


def _bookkeeping(source: Source, node: PendingNode, hash_: int) -> Properties:
    key = key_of(source.name, node.id)
    shape = source.shapes.index(node.labels, node.properties)
    properties = {"key": key, "source": source.name, "_shape": shape, "_hash": hash_}
    if key != source.prefix + node.id:
        properties["_id"] = node.id
    return properties
