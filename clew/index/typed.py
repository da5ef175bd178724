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
    """Each concept's own, joined or not. Types of one name are one."""

    def build() -> Coded:
        codes, names = Coded.joined([kind_of(index).types() for index in snapshot.indexes])
        codes[~_of_typed_sources(snapshot, [index.size for index in snapshot.indexes])] = NO_TYPE
        return Coded(codes, names)

    return snapshot.cache.get("vertex types", build)


def types_of(snapshot: Snapshot, vertices: Sequence[int]) -> set[int]:
    """A joined concept has the types of all that are the same as it."""
    members = snapshot.equivalence.members(vertices)
    return {*vertex_types(snapshot).codes[members].tolist()} - {NO_TYPE}


def are_typed(snapshot: Snapshot, topics: Sequence[Sequence[int]]) -> bool:
    return bool(snapshot.having("types")) and all(types_of(snapshot, topic) for topic in topics)


def analogies(snapshot: Snapshot, starts: Sequence[int], goals: Sequence[int]) -> Array | None:
    """Which vertices have an end's type. A chain through one says only that the two are alike.

    Between two ends of one type, that is just what is asked.
    """
    codes, names = vertex_types(snapshot)
    plain = {kind_of(index).plain_type for index in snapshot.indexes}
    first, second = (
        {code for code in types_of(snapshot, end) if names[code] not in plain}
        for end in (starts, goals)
    )
    if not first.isdisjoint(second):
        return None
    # The last position is that of `NO_TYPE`.
    is_of_end = np.isin(np.arange(len(names) + 1), [*first, *second])
    return snapshot.equivalence.pooled(is_of_end.take(codes))


def typed_arcs(snapshot: Snapshot, filters: Filters) -> TypedArcs:
    """In both directions, whatever the filters say."""
    _, relations, skipped = filters

    def build() -> TypedArcs:
        facts = [index.structure.facts for index in snapshot.indexes]
        types, network = vertex_types(snapshot), snapshot.network
        *_, chosen = snapshot.equivalence.canonical_facts(relations, skipped)
        chosen &= _of_typed_sources(snapshot, list(map(len, facts)))
        chosen &= types.codes[network.heads] != NO_TYPE
        names, weights = Coded.joined([own.types() for own in facts]), fact_degree_weights(snapshot)
        canonicals = snapshot.equivalence.canonical_array(np.arange(network.size))
        return TypedArcs.of(types, names, network.tails, network.heads, weights, chosen, canonicals)

    return snapshot.model(("typed arcs", relations, skipped), TypedArcs, build)


def _of_typed_sources(snapshot: Snapshot, sizes: list[int]) -> Array:
    return np.repeat(["types" in index.features for index in snapshot.indexes], sizes)
