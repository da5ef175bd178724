"""The typed sources of a snapshot as one graph with types."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.typed_arcs import TypedArcs
from clew.analytics.structure import Coded
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, fact_degree_weights

NO_TYPE = -1


def vertex_types(snapshot: Snapshot) -> Coded:
    """Types of one name are one. A vertex that is in no typed source has `NO_TYPE`."""

    def build() -> Coded:
        codes, names = Coded.joined([kind_of(index).types() for index in snapshot.indexes])
        codes[~_of_typed_sources(snapshot, [index.size for index in snapshot.indexes])] = NO_TYPE
        return Coded(snapshot.equivalence.pooled(codes), names)

    return snapshot.cache.get("vertex types", build)


def are_typed(snapshot: Snapshot, topics: Sequence[Sequence[int]]) -> bool:
    if not snapshot.having("types"):
        return False
    codes = vertex_types(snapshot).codes
    return all((codes[list(topic)] != NO_TYPE).any() for topic in topics)


def analogies(snapshot: Snapshot, starts: Sequence[int], goals: Sequence[int]) -> Array | None:
    """Which vertices have an end's type. A chain through one says only that the two are alike.

    Between two ends of one type, that is just what is asked.
    """
    codes, names = vertex_types(snapshot)
    first, second = ({*codes[list(end)].tolist()} - {NO_TYPE} for end in (starts, goals))
    plain = {kind_of(index).plain_type for index in snapshot.indexes}
    stated = [code for code in first | second if names[code] not in plain]
    return np.isin(codes, stated) if first.isdisjoint(second) else None


def typed_arcs(snapshot: Snapshot, filters: Filters) -> TypedArcs:
    """In both directions, whatever the filters say."""
    _, relations, skipped = filters

    def build() -> TypedArcs:
        facts = [index.structure.facts for index in snapshot.indexes]
        types = vertex_types(snapshot)
        tails, heads, chosen = snapshot.equivalence.canonical_facts(relations, skipped)
        chosen &= _of_typed_sources(snapshot, list(map(len, facts)))
        chosen &= types.codes[heads] != NO_TYPE
        names, weights = Coded.joined([own.types() for own in facts]), fact_degree_weights(snapshot)
        return TypedArcs.of(types, names, tails, heads, weights, chosen)

    return snapshot.model(("typed arcs", relations, skipped), TypedArcs, build)


def _of_typed_sources(snapshot: Snapshot, sizes: list[int]) -> Array:
    return np.repeat(["types" in index.features for index in snapshot.indexes], sizes)
