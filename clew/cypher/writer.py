"""The one writer: it brings a source's nodes and relationships in line with the staged tables."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from clew.cypher.batches import batches, overlapped
from clew.cypher.catalog import query, quoted
from clew.cypher.lease import Lease
from clew.cypher.ownership import Contested, has_additions, own_edge, revised, shape_of
from clew.cypher.staging import PendingEdges, PendingNode, Stage
from clew.cypher.store import Source
from clew.cypher.writes import Statement
from clew.identity import Identity, checksums, unpaired
from clew.progress import stage as progress
from clew.records import Edge, Properties, key_of

_UNFINISHED = 0
_BYTES_PER_ROW = 1_000
_SENDERS = 2
_FIXED_EDGE_COLUMNS = 4


_Step = tuple[str, str | None, Any]
"""A query that writes relationships, the type if it creates them, and one row for it."""


class _StoredEdge(NamedTuple):
    element: str
    properties: Properties


_StoredEdges = dict[tuple[str, str], list[_StoredEdge]]
"""One node's relationships, by type and target."""


class Writer:
    def __init__(self, lease: Lease, source: Source, stage: Stage, identity: Identity) -> None:
        self._lease = lease
        self._source = source
        self._stage = stage
        self._identity = identity
        self._edge_names = sorted({n for s in stage.shapes if not s.labels for n in s.names})
        self.kept_edges = 0
        self.contested: list[tuple[str, str | None, Contested]] = []
        """Each with its node's key, and its relationship's type if it is on one."""

    def write(self) -> None:
        work, is_first = self._stage.workload(), not self._stage.totals().stored_nodes
        self._stage.begin_writing()
        # Where all is new, the order of the batches does not matter.
        senders = _SENDERS if is_first else 1
        with progress("Writing nodes", work.records) as advance:
            nodes = batches(self._stage.pending_nodes(), lambda n: 1 + n.size / _BYTES_PER_ROW)
            for batch, created in overlapped(self._send_nodes, nodes, senders):
                self._stage.note_created(created)
                advance(len(batch))
        with progress("Writing relationships", work.edges) as advance:
            for _, done in overlapped(self._send_steps, batches(self._edge_steps()), senders):
                advance(done)

    def _send_nodes(self, nodes: list[PendingNode]) -> list[tuple[str, str]]:
        """Write nodes, and return the id and element id of each new one."""
        new: dict[tuple[str, ...], list[PendingNode]] = defaultdict(list)
        for node in nodes:
            if node.element is None:
                new[node.labels].append(node)
        creations = [
            (
                query("write.create_nodes", labels=quoted(labels)),
                {"rows": [node_properties(self._source, node) for node in group]},
            )
            for labels, group in new.items()
        ]
        updates = self._node_updates([node for node in nodes if node.element])
        answers = self._lease.write([*creations, *updates])
        return [
            (node.id, element)
            for group, ((elements,),) in zip(new.values(), answers, strict=False)
            for node, element in zip(group, elements, strict=True)
        ]

    def _node_updates(self, nodes: list[PendingNode]) -> list[Statement]:
        if not nodes:
            return []
        elements = [node.element for node in nodes]
        ((rows,),) = self._lease.database.read(query("stored.properties"), elements=elements)
        stored = dict(rows)
        groups: dict[tuple[str, str], list[Properties]] = defaultdict(list)
        for node in nodes:
            old = stored.get(node.element, {})
            labels, names = shape_of(old, self._source.shapes)
            updates, contested = revised(old, names, node.properties)
            self._note(node.id, None, contested)
            gone = [label for label in ("Retired", *labels) if label not in node.labels]
            row = updates | _bookkeeping(self._source, node) | {"_hash": _UNFINISHED}
            groups[quoted(node.labels), quoted(gone)].append(row)
        return [
            (query("write.update_nodes", labels=labels, old_labels=gone), {"rows": rows})
            for (labels, gone), rows in groups.items()
        ]

    def _edge_steps(self) -> Iterator[_Step]:
        for records in batches(self._stage.pending_edges(), lambda r: 1 + len(r.edges)):
            targets = self._stage.elements({e.target for r in records for e in r.edges})
            stored = self._stored_edges([r.element for r in records if not r.is_new])
            for record in records:
                yield from self._reconcile(record, targets, stored.get(record.element, {}))
                if not record.is_new:
                    yield "finish_nodes", None, (record.element, record.hash)

    def _stored_edges(self, elements: list[str]) -> dict[str, _StoredEdges]:
        stored: dict[str, _StoredEdges] = defaultdict(lambda: defaultdict(list))
        if elements:
            rows = self._lease.database.stream(query("stored.edges"), elements=elements)
            for element, type_, target, relationship, properties in rows:
                stored[element][type_, target].append(_StoredEdge(relationship, properties))
        return stored

    def _reconcile(
        self, record: PendingEdges, targets: dict[str, str], stored: _StoredEdges
    ) -> Iterator[_Step]:
        """A relationship that is the same as before is updated in place, with what a user set."""
        parallel: dict[tuple[str, str], list[Edge]] = {ends: [] for ends in stored}
        for edge in record.edges:
            target = targets[edge.target]
            if stored and (edge.type, target) in parallel:
                parallel[edge.type, target].append(edge)
            else:
                yield self._create(record, edge, target)
        for (type_, target), new in parallel.items():
            held = sorted(stored[type_, target], key=self._precedence)
            old = [own_edge(type_, target, e.properties, self._source.shapes) for e in held]
            pairs = self._identity.pair_edges(old, new) if new else []
            for i, j in pairs:
                is_equal = (
                    old[i].properties == new[j].properties and old[i].written == new[j].written
                )
                if not is_equal or "_shape" not in held[i].properties:
                    yield self._update(record, held[i], new[j])
            leaving, arriving = unpaired(old, new, pairs)
            yield from (self._create(record, new[j], target) for j in arriving)
            yield from (self._depart(held[i]) for i in leaving if "_shape" in held[i].properties)

    def _precedence(self, edge: _StoredEdge) -> tuple[bool, bool]:
        """Of identical edges, one with a user's property is the last to go and the first back."""
        return not has_additions(edge.properties, self._names(edge)), "_own" in edge.properties

    def _names(self, edge: _StoredEdge) -> tuple[str, ...]:
        return shape_of(edge.properties, self._source.shapes).names

    def _create(self, record: PendingEdges, edge: Edge, target: str) -> _Step:
        shape = self._source.shapes.number((), edge.properties)
        values = map(edge.properties.get, self._edge_names)
        row = (record.element, target, shape, edge.written or None, *values)
        return "create_edges", edge.type, row

    def _update(self, record: PendingEdges, old: _StoredEdge, new: Edge) -> _Step:
        updates, contested = revised(old.properties, self._names(old), new.properties)
        self._note(record.id, new.type, contested)
        updates["_shape"] = self._source.shapes.number((), new.properties)
        updates["_written"] = new.written or None
        return "update_edges", None, (old.element, updates)

    def _depart(self, edge: _StoredEdge) -> _Step:
        own = list(self._names(edge))
        if not has_additions(edge.properties, own):
            return "delete_edges", None, edge.element
        self.kept_edges += 1
        return "update_edges", None, (edge.element, {"_retired": True, "_own": own, "_shape": None})

    def _note(self, id_: str, type_: str | None, contested: list[Contested]) -> None:
        self.contested += [(key_of(self._source.name, id_), type_, each) for each in contested]

    def _send_steps(self, steps: list[_Step]) -> int:
        """Write one transaction, and return the number of relationships that it created."""
        groups: dict[tuple[str, str | None], list[Any]] = defaultdict(list)
        for name, type_, row in steps:
            groups[name, type_].append(row)
        columns = enumerate(self._edge_names, _FIXED_EDGE_COLUMNS)
        properties = "".join(f", {quoted([name])}: row[{place}]" for place, name in columns)
        self._lease.write(
            [
                (
                    query(
                        f"write.{name}",
                        type=quoted([type_] if type_ else []),
                        properties=properties,
                    ),
                    {"rows": rows},
                )
                for (name, type_), rows in groups.items()
            ]
        )
        return sum(len(rows) for (_, type_), rows in groups.items() if type_)


def node_properties(source: Source, node: PendingNode) -> Properties:
    """All that a new node holds."""
    properties = {**node.properties, **_bookkeeping(source, node), "_hash": node.hash}
    if written := checksums(node.properties):
        properties["_written"] = written
    return properties


def _bookkeeping(source: Source, node: PendingNode) -> Properties:
    key = key_of(source.name, node.id)
    shape = source.shapes.number(node.labels, node.properties)
    properties = {"key": key, "source": source.name, "_shape": shape}
    if key != source.prefix + node.id:
        properties["_id"] = node.id
    return properties
