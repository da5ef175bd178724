"""Reading a user's graph in bulk, in short read transactions.

Values become text on the server, since the driver cannot read all that Neo4j can hold.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.cypher.batches import BATCH_ROWS, batches, overlapped
from clew.cypher.catalog import query, quoted
from clew.cypher.database import Database
from clew.cypher.pulling import Ids
from clew.errors import ServerError
from clew.progress import Advance
from clew.records import is_identifier

LabelSet = tuple[str, ...]
"""In alphabetical order."""

_IDS_PER_PART, _MOST_PARTS = 1_000_000, 16
_EDGES_PER_BATCH, _NO_LIMIT = 150_000, 2**31 - 1
_RELATIONSHIPS_SAMPLED = 1_000
_READERS = 2
_HEAVIEST = 1e30


class KnownNames(NamedTuple):
    """Neo4j also lists properties that nothing has any more."""

    labels: list[str]
    types: list[str]
    properties: list[str]


class SampledValue(NamedTuple):
    type: str
    """As Cypher's `valueType` gives it."""
    text: str | None


class Edges(NamedTuple):
    tails: NDArray[Any]
    heads: NDArray[Any]
    types: NDArray[Any]
    weights: NDArray[Any]


class _EdgeColumns(NamedTuple):
    """As the query `edges` gives them for these nodes."""

    tail_ids: list[int]
    edges: list[int]
    weights: list[float]


@dataclass(frozen=True)
class UserGraph:
    database: Database

    def names(self) -> KnownNames:
        return KnownNames(*map(sorted, self.database.read(query("attached.names"))[0]))

    def ids_by_labels(self, labels: Sequence[str]) -> dict[LabelSet, Ids]:
        """The nodes that are not clew's and have one of the labels, if any are given."""
        ((count,),) = self.database.read(query("attached.node_count"))
        parts = min(1 + count // _IDS_PER_PART, _MOST_PARTS)
        text = query("attached.label_sets", labels=_any_of(labels))
        found = defaultdict(list)
        for part in range(parts):
            for own, ids in self.database.read(text, parts=parts, part=part):
                if not labels or not {*labels}.isdisjoint(own):
                    found[tuple(sorted(own))].append(np.array(ids, np.int64))
        return {own: np.sort(np.concatenate(found[own])) for own in sorted(found)}

    def unique_properties(self) -> list[tuple[str, list[str]]]:
        """Each uniqueness constraint's label and properties, if this user may see them."""
        with suppress(ServerError):
            return sorted(map(tuple, self.database.read(query("attached.unique_properties"))))
        return []

    def sample(self, ids: Ids) -> list[dict[str, SampledValue]]:
        column = f"[name IN keys(n) | [name, valueType(n[name]), {value_of('name')}]]"
        return [
            {name: SampledValue(type_, text) for name, type_, text in properties}
            for _, properties in self._rows(ids, [column])
        ]

    def sample_numbers(self, type_: str, names: Sequence[str]) -> NDArray[np.float64]:
        """A column for each property: NaN where a relationship lacks it, and -1 for no number."""
        text = query("attached.sample_relationships", type=_any_of([type_]))
        ((rows,),) = self.database.read(
            text, type=type_, names=list(names), limit=_RELATIONSHIPS_SAMPLED
        )
        return np.array(rows, float).reshape(-1, len(names))

    def values(
        self,
        labels: LabelSet,
        ids: Ids,
        single: Sequence[str],
        lists: Sequence[str],
        with_all: bool,
    ) -> Iterator[list[Any]]:
        """Of each node that still has the labels: its id, a text or None for each of `single`, the
        items of all of `lists` and, if `with_all`, the name and the text of every property."""
        columns = [value_of(f"$single[{number}]") for number in range(len(single))]
        columns.append(query("attached.items", names="$names") if lists else "[]")
        columns += [f"[name IN keys(n) | [name, {value_of('name')}]]"] if with_all else []
        values = {"labels": list(labels), "single": list(single), "names": list(lists)}
        return self._rows(ids, columns, query("attached.has_labels"), **values)

    def edges(
        self, ids: Ids, types: Sequence[str], weights: Mapping[str, str], advance: Advance
    ) -> Edges:
        """Those of these types that leave the nodes. `weights` names each type's property."""
        weight = query("attached.weight") if weights else "null"
        values = {
            "codes": {name: code for code, name in enumerate(types)},
            "type_count": max(len(types), 1),
            "weights": dict(weights),
        }

        def read(batch: Ids) -> list[Edges]:
            parts = self._edge_columns(batch.tolist(), weight, values)
            return [_edges_of(columns, max(len(types), 1)) for columns in parts]

        parts = [_edges_of(_EdgeColumns([0], [], []), 1)]
        for batch, own in overlapped(read, _in_batches(ids), _READERS):
            parts += own
            advance(len(batch))
        return Edges(*map(np.concatenate, zip(*parts, strict=True)))

    def _edge_columns(
        self, ids: list[int], weight: str, values: Mapping[str, Any]
    ) -> Iterator[_EdgeColumns]:
        """No query collects much more than a batch, however many edges its nodes have."""

        def collected(tails: list[int], limit: int) -> _EdgeColumns:
            text = query("attached.edges", weight=weight)
            (row,) = self.database.read(text, ids=tails, id_count=len(tails), limit=limit, **values)
            return _EdgeColumns(tails, *row)

        if len((columns := collected(ids, _EDGES_PER_BATCH)).edges) < _EDGES_PER_BATCH:
            yield columns
            return
        degrees = dict(self._rows(np.array(ids), [query("attached.degree")]))
        hubs = {id_ for id_, degree in degrees.items() if degree > _EDGES_PER_BATCH // 2}
        for own in batches(sorted(degrees.keys() - hubs), degrees.__getitem__, _EDGES_PER_BATCH):
            yield collected(own, _NO_LIMIT)
        text = query("attached.edges_of_hub", weight=weight)
        for hub in sorted(hubs):
            for rows in batches(self.database.stream(text, id=hub, **values)):
                weights = [row[1] for row in rows if row[1] is not None]
                yield _EdgeColumns([hub], [row[0] for row in rows], weights)

    def _rows(
        self, ids: Ids, columns: Sequence[str], condition: str = "true", **values: Any
    ) -> Iterator[list[Any]]:
        text = query("attached.nodes", columns=", ".join(columns), condition=condition)

        def read(batch: Ids) -> list[list[Any]]:
            return list(self.database.read(text, ids=batch.tolist(), **values)[0][0])

        for _, rows in overlapped(read, _in_batches(ids)):
            yield from rows


def value_of(name: str) -> str:
    """Cypher for a property of the node `n` as text: its start, or that of its first item."""
    return query("attached.value", name=name)


def _any_of(names: Sequence[str]) -> str:
    """For a pattern. It is empty if a name cannot be written there, so the caller checks too."""
    can_write = names and all(map(is_identifier, names))
    return ":" + "|".join(quoted([name]) for name in names) if can_write else ""


def _in_batches(ids: Ids) -> Iterator[Ids]:
    return (ids[start : start + BATCH_ROWS] for start in range(0, len(ids), BATCH_ROWS))


def _edges_of(columns: _EdgeColumns, type_count: int) -> Edges:
    tail_ids, edges, weights = columns
    heads, positions = np.divmod(np.fromiter(edges, np.int64, len(edges)), len(tail_ids))
    head_ids, types = np.divmod(heads, type_count)
    numbers = np.clip(weights, 0, _HEAVIEST) if weights else np.ones(len(edges))
    tails = np.array(tail_ids, np.int64)[positions]
    return Edges(tails, head_ids, types.astype(np.int32), numbers.astype(np.float32))
