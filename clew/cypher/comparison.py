"""What a load would change, counted in nodes, relationships and values before it writes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from clew.cypher.staging import StagedRecords, Totals
from clew.cypher.store import Source
from clew.cypher.stored import StoredSource
from clew.identity import Continuity, Identity, split_checksums, unpaired
from clew.records import BOOKKEEPING, LEDGER_PREFIX, Edge, Record


@dataclass
class Tally:
    stored: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0
    lost: int = 0
    """What the removal guard counts. It sets what is added against what goes."""


class Comparison:
    """Of staged records with stored ones. Only those whose hashes differ are read from Neo4j."""

    def __init__(
        self, staged: StagedRecords, stored: StoredSource, identity: Identity, new: Source
    ) -> None:
        staged.set_stored(_hashes_around(staged, stored) if staged.is_partial else stored.hashes())
        self.staged, self.stored, self.identity = staged, stored, identity
        self._removed_ids = set(staged.removed_ids())
        self.nodes, self.relationships, self.values, self.edge_values = (
            Tally(added=count) for count in staged.count_new()
        )
        self.nodes.stored, self.relationships.stored = staged.count_stored()
        self.other_things: dict[Continuity, set[str]] = defaultdict(set)
        """Under each continuity, the ids whose stored node and new record are different things."""
        self.only_gains_bookkeeping = all(i.startswith(LEDGER_PREFIX) for i in staged.new_ids())

        for old in stored.records_with(sorted(self._removed_ids)):
            self._count_removed(old)
        values_of_removed = self.values.removed
        for old in stored.records_with(staged.changed_ids()):
            self._count_changed(old, staged.record(old.id))
        # Without a table of vertices, some vertices go and the others lose their values.
        if self.values.lost > 0:
            self.values.lost += values_of_removed
        self.relationships.lost -= self.relationships.added
        totals = [(self.values, new.counts["values"]["nodes"])]
        totals += [(self.edge_values, staged.count_edge_values())]
        if staged.is_partial:
            totals += [(self.nodes, sum(new.counts["nodes"].values()))]
            totals += [(self.relationships, sum(new.counts["relationships"].values()))]
        for tally, total in totals:
            tally.stored = total - tally.added + tally.removed

    @property
    def tallies(self) -> dict[str, Tally]:
        return {
            "nodes": self.nodes,
            "relationships": self.relationships,
            "values": self.values,
            "values on relationships": self.edge_values,
        }

    @property
    def is_mostly_the_same(self) -> bool:
        gone = self.nodes.removed + len(self.other_things[Continuity.MOVED])
        return not (
            2 * gone > self.nodes.stored
            or 2 * self.relationships.removed > self.relationships.stored
            or 2 * self.values.changed > self.values.stored
        )

    def count_removed_since(self, earlier: "Comparison") -> None:
        """Include what has left the database after the earlier comparison."""
        for noun, tally in self.tallies.items():
            tally.removed += earlier.tallies[noun].stored - tally.stored
            tally.stored = earlier.tallies[noun].stored

    def _count_removed(self, old: Record) -> None:
        self.only_gains_bookkeeping = False
        if BOOKKEEPING not in old.labels:
            self.nodes.removed += 1
            self.nodes.lost += self.identity.anonymous.isdisjoint(old.labels)
            self.values.removed += sum(self.identity.values(old).values())
            self.edge_values.removed += sum(map(self.identity.edge_values, old.edges))
            self.relationships.removed += len(old.edges)
            self.relationships.lost += 0 if self.identity.edges_come_from_text else len(old.edges)

    def _count_changed(self, old: Record, new: Record) -> None:
        # To gain a hidden property is no change.
        compared = {n: v for n, v in new.properties.items() if n[0] != "_" or n in old.properties}
        differs = (old.labels, old.properties) != (new.labels, compared)
        if BOOKKEEPING in new.labels:
            self.only_gains_bookkeeping &= not differs
            return
        for continuity in Continuity:
            if not self.identity.is_same(old, new, continuity):
                self.other_things[continuity].add(old.id)
        before, after = Counter(self.identity.values(old)), Counter(self.identity.values(new))
        self.values.added += (after - before).total()
        self.values.removed += (before - after).total()
        self.values.lost += before.total() - after.total()
        self.values.changed += sum(
            before[name] == count > 0 and old.properties.get(name) != new.properties.get(name)
            for name, count in after.items()
        )
        if self._count_edges(old.edges, new.edges) or differs:
            self.nodes.changed += 1
            self.only_gains_bookkeeping = False

    def _count_edges(self, old: Sequence[Edge], new: Sequence[Edge]) -> bool:
        """Returns whether any edge differs."""
        groups: dict[tuple[str, str], tuple[list[Edge], list[Edge]]] = defaultdict(lambda: ([], []))
        for side, edges in enumerate((old, new)):
            for edge in edges:
                groups[edge.type, edge.target][side].append(edge)
        values, count, differs = self.edge_values, self.identity.edge_values, False
        for (_, target), (before, after) in groups.items():
            pairs = self.identity.pair_edges(before, after) if before and after else []
            changed = [(before[i], after[j]) for i, j in pairs if _differ(before[i], after[j])]
            removed, added = unpaired(before, after, pairs)
            self.relationships.added += len(added)
            self.relationships.changed += len(changed)
            self.relationships.removed += len(removed)
            if not (self.identity.edges_come_from_text and target in self._removed_ids):
                self.relationships.lost += len(removed)
            gains = [count(b) - count(a) for a, b in changed]
            values.added += sum(n for n in gains if n > 0) + sum(count(after[j]) for j in added)
            values.removed -= sum(n for n in gains if n < 0)
            values.removed += sum(count(before[i]) for i in removed)
            values.lost -= sum(gains)
            differs |= bool(changed or removed or added)
        return differs


def totals_after(staged: StagedRecords, stored: StoredSource, identity: Identity) -> Totals:
    """What the stored source will hold once partial records are written."""
    source, ids, replaced = stored.source, staged.own_ids(), Totals()
    totals = Totals.from_fields(source.counts, source.content)
    # A load that was interrupted has saved them already.
    if source.revision != staged.manifest["revision"]:
        hashes = {id_: hash_ for id_, _, hash_, *_ in stored.hashes_of(ids)}
        for record in stored.records_with(ids):
            if BOOKKEEPING not in record.labels:
                replaced.add(record, hashes[record.id], sum(identity.values(record).values()))
        new = Totals.from_fields(staged.manifest["counts"], staged.manifest["content"])
        totals.replace(replaced, new)
    return totals


def _hashes_around(staged: StagedRecords, stored: StoredSource) -> Iterator[tuple[Any, ...]]:
    """Nodes that edges only lead to get no hash, so that they are neither compared nor removed."""
    own = set(staged.own_ids())
    for id_, node_id, *rest in stored.hashes_of(sorted(own | staged.target_ids())):
        yield (id_, node_id, *rest) if id_ in own else (id_, node_id, None, 0, False)


def _differ(old: Edge, new: Edge) -> bool:
    """A user's edit to a value is no change of the input."""
    if old.written and split_checksums(old.written) == split_checksums(new.written):
        return False
    return old.properties != new.properties
