"""Removing nodes from a source. One with a user's attachment is retired, and can be restored."""

import json
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from clew.cypher.batches import BATCH_ROWS, SENDERS, batches, overlapped
from clew.cypher.catalog import query
from clew.cypher.comparison import Comparison
from clew.cypher.database import Row
from clew.cypher.lease import Lease
from clew.cypher.staging import StagedRecords
from clew.cypher.store import Provenance, Source
from clew.cypher.stored import RetiredNode, StoredSource
from clew.identity import Continuity
from clew.progress import stage
from clew.records import Properties, key_of

_NODES_PER_BATCH = 2_000


@dataclass
class Pruned:
    """How many nodes left the source, and which nodes and how many edges were retired."""

    nodes: int = 0
    kept_keys: list[str] = field(default_factory=list)
    kept_edges: int = 0


def prune(lease: Lease, source: Source, ids: Iterable[str], pruned: Pruned) -> None:
    """Remove the nodes with these ids, and count them in `pruned`."""
    node_ids = [node_id for _, node_id, *_ in StoredSource(lease.database, source).hashes_of(ids)]
    _remove(lease, source, node_ids, pruned, ("outgoing", "incoming"))


def drop(lease: Lease, source: Source) -> Pruned:
    lease.save(replace(source, state="dropping"))
    stored, pruned = StoredSource(lease.database, source), Pruned()
    _remove(lease, source, stored.node_ids(), pruned, ["outgoing"], stored.sample_edges())
    lease.run("store.delete_source", name=source.name, own=list(source.to_properties()))
    return pruned


def _remove(
    lease: Lease,
    source: Source,
    node_ids: Iterable[int],
    pruned: Pruned,
    directions: Sequence[str],
    sample_edges: Sequence[tuple[str, str]] = (),
) -> None:
    provenance = Provenance(source.lineage, source.content, source.origin, sample_edges)
    values = source.shapes.parameters() | {"provenance": json.dumps(provenance)}
    delete_nodes = query("write.delete_nodes", is_marked=query("write.is_marked"))

    def on_edges(name: str, direction: str, ids: list[int]) -> int:
        """Returns how many there were."""
        step, counts = query(f"write.{name}", edges=query(f"write.{direction}")), list[int]()
        while not counts or counts[-1] == BATCH_ROWS:
            counts += lease.write([(step, values | {"ids": ids, "limit": BATCH_ROWS})])[0][0]
        return sum(counts)

    def on_nodes(steps: Sequence[str], ids: list[int]) -> list[list[Row]]:
        return lease.write([(step, values | {"ids": ids}) for step in steps])

    # In the order of the store, which is the quickest.
    parts, left = list(batches(sorted(node_ids), limit=_NODES_PER_BATCH)), list[int]()
    with stage("Removing", (len(directions) + 1) * sum(map(len, parts))) as advance:
        # All relationships go first, since one may join two of the nodes.
        for direction in directions:
            for ids, _ in overlapped(partial(on_edges, "prune_edges", direction), parts, SENDERS):
                advance(len(ids))
        for ids, (rows,) in overlapped(partial(on_nodes, [delete_nodes]), parts, SENDERS):
            pruned.nodes += rows[0][0]
            left += sorted(set(ids).difference(rows[0][1]))
            advance(len(rows[0][1]))
        # Side by side, transactions that set properties would deadlock.
        unalign = query("identity.unalign", links=query("identity.links_of_nodes"))
        retire = query("write.retire_nodes")
        for ids in batches(left, limit=_NODES_PER_BATCH):
            pruned.kept_edges += sum(on_edges("retire_edges", own, ids) for own in directions)
            links, deleted, retired = on_nodes([unalign, delete_nodes, retire], ids)
            pruned.kept_edges += links[0][0]
            pruned.kept_keys += [key for (key,) in retired]
            pruned.nodes += len(retired) + deleted[0][0]
            advance(len(ids))
    pruned.kept_keys.sort()


@dataclass
class KeyChanges:
    """What leaves each record's key either free, or on a node that is the same thing."""

    continuity: Continuity
    """How the load's inputs relate to the stored source."""
    to_remove: list[str] = field(default_factory=list)
    """The ids whose node in the source is another thing than the new record."""
    to_rename: list[str] = field(default_factory=list)
    """The ids whose key is on a retired node that is another thing."""
    to_restore: dict[str, str] = field(default_factory=dict)
    """For an id, the present key of a retired node that was renamed and is the same thing."""

    def __bool__(self) -> bool:
        return bool(self.to_remove or self.to_rename or self.to_restore)


def plan_key_changes(comparison: Comparison, new: Source, continuity: Continuity) -> KeyChanges:
    """A key alone does not make two things the same."""
    staged, stored, identity = comparison.staged, comparison.stored, comparison.identity
    changes = KeyChanges(continuity)
    retired: dict[str, list[RetiredNode]] = defaultdict(list)
    for node in stored.retired_nodes:
        if staged.has(node.record.id):
            retired[node.record.id].append(node)
    doubtful = comparison.other_things[continuity] | retired.keys()
    if continuity is Continuity.UNRELATED:
        # Unrelated data can have the very same record, such as a vertex with only the id 1.
        doubtful |= stored.attached(staged.kept_ids())
    for old in stored.records_with(sorted(doubtful)):
        if identity.is_same(old, staged.record(old.id), continuity):
            retired.pop(old.id, None)
        else:
            changes.to_remove.append(old.id)
    continuity_of = cache(partial(_continuity_since_retirement, new, staged))
    for id_, nodes in retired.items():
        key, record = key_of(new.name, id_), staged.record(id_)
        same = [n.key for n in nodes if identity.is_same(n.record, record, continuity_of(n.source))]
        if key not in same:
            if any(node.key == key for node in nodes):
                changes.to_rename.append(id_)
            if same:
                changes.to_restore[id_] = same[0]
    return changes


def change_keys(lease: Lease, source: Source, changes: KeyChanges) -> Pruned:
    def new_key(id_: str, was: str | None) -> Properties:
        key = key_of(source.name, id_)
        return {"key": key, "_id": None if key == source.prefix + id_ else id_, "_was": was}

    pruned = Pruned()
    prune(lease, source, changes.to_remove, pruned)
    renamed = {
        key_of(source.name, id_): new_key(f"{id_}~{uuid.uuid4().hex[:8]}", was=id_)
        for id_ in changes.to_remove + changes.to_rename
    }
    restored = {key: new_key(id_, was=None) for id_, key in changes.to_restore.items()}
    for rows in [*batches(renamed.items()), *batches(restored.items())]:
        lease.run("write.set_by_key", rows=rows)
    pruned.kept_keys = [renamed[key]["key"] for key in pruned.kept_keys]
    return pruned


def _continuity_since_retirement(
    new: Source, staged: StagedRecords, provenance: str | None
) -> Continuity:
    old = Provenance.from_json(provenance) if provenance else None
    if old is None or old.lineage == new.lineage:
        return Continuity.RETURNED
    if old.content == new.content:
        return Continuity.MOVED
    if {*old.origin}.isdisjoint(new.origin):
        return Continuity.UNRELATED
    # After a drop, other data may well be saved at the same path.
    starts = {start for start, _ in old.edges if staged.has(start)}
    edges = {(start, edge.target) for start in starts for edge in staged.record(start).edges}
    found = sum((start, end) in edges for start, end in old.edges)
    is_same_data = 2 * found > len(old.edges) or not old.edges
    return Continuity.RETURNED if is_same_data else Continuity.UNRELATED
