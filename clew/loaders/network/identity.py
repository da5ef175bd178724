"""A vertex is known by its type and id, and an edge by its id or else by its values."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from clew.identity import (
    DOI_PREFIX,
    IRI_SCHEME,
    Continuity,
    Identity,
    Pairs,
    checksum,
    checksums,
    checksums_by_name,
    is_placeholder,
    paired,
    unpaired,
)
from clew.loaders.network.rows import EDGE_ID, VERTEX
from clew.loaders.tables import name_key
from clew.records import BOOKKEEPING, CONCEPT, Edge, Properties, Record

_TYPE = "_type"
"""No property has this name."""
_ID_COLUMNS = ("edgeid", "linkid", "relationshipid", "id")
_GLOBAL_ID = re.compile(f"{IRI_SCHEME}|{DOI_PREFIX}", re.IGNORECASE)


class NetworkIdentity(Identity):
    def is_same(self, old: Record, new: Record, continuity: Continuity) -> bool:
        """The loader has matched their types already."""
        if VERTEX not in old.labels or old.properties.get("id") != new.properties["id"]:
            return continuity is Continuity.UPDATED
        if continuity is Continuity.UPDATED or _GLOBAL_ID.match(new.properties["id"]):
            return True
        before, after = description(old.properties), description(new.properties)
        if before and after:
            return before == after
        return continuity is not Continuity.UNRELATED

    def pair_edges(self, stored: Sequence[Edge], new: Sequence[Edge]) -> Pairs:
        pairs = paired(stored, new, checksums_of)
        if len(pairs) < min(len(stored), len(new)):
            pairs += _pairs_by_id(stored, new, pairs)
            pairs += _pairs_across_columns(stored, new, pairs)
        return pairs

    def is_named_by_input(self, name: str) -> bool:
        return name not in (VERTEX, CONCEPT, BOOKKEEPING)

    def edge_values(self, edge: Edge) -> int:
        """Every edge has a weight, so that is not counted."""
        return len(edge.properties) - 1

    def values(self, record: Record) -> dict[str, int]:
        counts = super().values(Record("", (), given_values(record.properties)))
        return counts if record.labels[0] == VERTEX else counts | {_TYPE: 1}


def given_values(vertex: Properties) -> Properties:
    """A vertex's properties without those that every vertex has."""
    defaults: Properties = {"id": vertex.get("id"), "name": vertex.get("id"), "aliases": []}
    return {name: value for name, value in vertex.items() if value != defaults.get(name)}


def description(vertex: Properties) -> object:
    """What tells a vertex from another with its id, if anything does."""
    given = given_values(vertex)
    return given.get("name") or given.get("text")


def written(properties: Properties, path: str) -> str:
    """An edge's checksums. An id counts within its file, so that is noted after them."""
    sums = checksums(properties)
    if id_column := _id_column(tuple(properties)):
        return f"{sums} {checksum(path, properties[id_column])}"
    return sums


def checksums_of(edge: Edge) -> str:
    """Of the values as the input had them. An edge of format 1 can only tell how they are now."""
    return edge.written.partition(" ")[0] or checksums(edge.properties)


@lru_cache(maxsize=1_000)
def _id_column(names: tuple[str, ...]) -> str | None:
    if EDGE_ID in names:
        return EDGE_ID
    spelled = {name_key(name): name for name in names}
    return next((spelled[name] for name in _ID_COLUMNS if name in spelled), None)


def _pairs_by_id(stored: Sequence[Edge], new: Sequence[Edge], pairs: Pairs) -> Pairs:
    """An id that several edges share, such as N/A, tells nothing."""
    knows_files = all(" " in edge.written for edge in stored if _id_column(tuple(edge.properties)))

    def id_of(edge: Edge) -> str | None:
        if not (column := _id_column(tuple(edge.properties))):
            return None
        if is_placeholder(str(edge.properties[column])):
            return None
        return edge.written.partition(" ")[2] if knows_files else str(edge.properties[column])

    stored_left, new_left = unpaired(stored, new, pairs)
    found = _sole_matches(dict(enumerate(map(id_of, stored))), dict(enumerate(map(id_of, new))))
    return [(i, j) for i, j in found if i in stored_left and j in new_left]


def _pairs_across_columns(stored: Sequence[Edge], new: Sequence[Edge], pairs: Pairs) -> Pairs:
    """Where the input has gained or lost a column, the other columns tell the edges apart."""
    stored_left, new_left = unpaired(stored, new, pairs)
    before = {name for i in stored_left for name in stored[i].properties}
    after = {name for j in new_left for name in new[j].properties}
    if not (before < after or after < before):
        return []
    shared = before & after

    def values(edge: Edge) -> str:
        sums = checksums_by_name(edge.properties, checksums_of(edge))
        return "".join(value for name, value in sums.items() if name in shared)

    return _sole_matches(
        {i: values(stored[i]) for i in stored_left}, {j: values(new[j]) for j in sorted(new_left)}
    )


def _sole_matches(stored: Mapping[int, str | None], new: Mapping[int, str | None]) -> Pairs:
    """The positions that have the same key, where no other on either side has it."""
    counts = Counter(stored.values()), Counter(new.values())
    by_key = {key: position for position, key in stored.items()}
    return [
        (by_key[key], position)
        for position, key in new.items()
        if key and counts[0][key] == counts[1][key] == 1
    ]
