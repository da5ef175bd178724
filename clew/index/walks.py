"""The graphs that chains are searched on, built from a snapshot and cached with it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.degrees import DegreeWeighted, degree_weights, summed_weights
from clew.analytics.chains.sums import WeightedGraph
from clew.analytics.chains.walk import GoalWalk, arc_weights, joint_relevance
from clew.analytics.network import joined
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
from clew.index.source import SourceIndex
from clew.progress import stage


class Filters(NamedTuple):
    """Which facts can be hops."""

    directed: bool = False
    relations: tuple[str, ...] = ()
    skip_relations: tuple[str, ...] = ()


EITHER_WAY = Filters()


def arcs_of(snapshot: Snapshot, filters: Filters = EITHER_WAY, *, weighted: bool = False) -> Arcs:
    """The steps between canonical vertices. If `weighted`, each stands for its strongest fact."""

    def build() -> Arcs:
        directed, relations, skipped = filters
        tails, heads, chosen = snapshot.equivalence.canonical_facts(relations, skipped)
        weights = snapshot.fact_weights if weighted else None
        size = snapshot.network.size
        return Arcs.of(size, tails, heads, directed=directed, weights=weights, chosen=chosen)

    return snapshot.model(("arcs", filters, weighted), Arcs, build)


def goal_walk(
    snapshot: Snapshot, filters: Filters, uses_auxiliary: bool, one_way: bool
) -> GoalWalk:
    def build() -> GoalWalk:
        return GoalWalk(
            arcs_of(snapshot, filters, weighted=True),
            _walk_weights(snapshot, filters, one_way),
            snapshot.fact_weights,
            excluded_vertices(snapshot, uses_auxiliary),
            partial(_relevance, snapshot),
            one_way,
        )

    return snapshot.cache.get(("walk", filters, uses_auxiliary, one_way), build)


def _walk_weights(snapshot: Snapshot, filters: Filters, one_way: bool) -> Array:
    def build() -> Array:
        arcs = arcs_of(snapshot, filters, weighted=True)
        return arc_weights(snapshot.fact_weights, arcs.along, arcs.against, one_way)

    return snapshot.model(("arc weights", filters, one_way), np.ndarray, build)


def degree_weighted(snapshot: Snapshot, filters: Filters) -> DegreeWeighted:
    def build() -> DegreeWeighted:
        arcs = arcs_of(snapshot, filters, weighted=True)
        return DegreeWeighted(arcs, _arc_degree_weights(snapshot, filters), snapshot.importance())

    return snapshot.cache.get(("degree weighted", filters), build)


def weighted_graph(snapshot: Snapshot, filters: Filters = EITHER_WAY) -> WeightedGraph:
    """What agreement, percentiles and missing links are summed on. Direction plays no part."""
    filters = filters._replace(directed=False)

    def build() -> WeightedGraph:
        arcs = arcs_of(snapshot, filters, weighted=True)
        passing = snapshot.importance() * ~excluded_vertices(snapshot, bool(filters.relations))
        weights = _arc_degree_weights(snapshot, filters)
        return WeightedGraph(arcs.outgoing, weights, passing.astype(np.float32))

    return snapshot.cache.get(("weighted graph", filters), build)


def excluded_vertices(snapshot: Snapshot, uses_auxiliary: bool = False) -> Array:
    """Those that are no steps, whichever topics are asked about."""
    network, equivalence = snapshot.network, snapshot.equivalence
    excluded = equivalence.pooled(network.is_excluded)
    if uses_auxiliary:
        return excluded
    return np.asarray(excluded | equivalence.pooled(network.is_auxiliary, np.minimum))


def _arc_degree_weights(snapshot: Snapshot, filters: Filters) -> Array:
    def build() -> Array:
        directed, relations, skipped = filters
        tails, heads, chosen = snapshot.equivalence.canonical_facts(relations, skipped)
        weights = fact_degree_weights(snapshot)[chosen]
        return summed_weights(
            snapshot.network.size, tails[chosen], heads[chosen], weights, directed
        )

    return snapshot.model(("degree weights", filters), np.ndarray, build)


def fact_degree_weights(snapshot: Snapshot) -> Array:
    def of_source(index: SourceIndex) -> Array:
        kind = kind_of(index)
        types = kind.types().codes if "types" in index.features else np.zeros(index.size, np.uint8)
        return degree_weights(index.structure, types, kind.own_strengths())

    return joined([i.cache.get("degree weights", partial(of_source, i)) for i in snapshot.indexes])


def prepare(snapshot: Snapshot) -> None:
    """Build and save what the default chain question on a wiki needs."""
    with stage("Preparing chains"):
        _walk_weights(snapshot, EITHER_WAY, one_way=True)
        weighted_graph(snapshot)


def _relevance(snapshot: Snapshot, goals: Sequence[int]) -> Array:
    equivalence = snapshot.equivalence
    located = [snapshot.network.locate(goal) for goal in equivalence.members(goals)]
    parts = [
        kind_of(index).relevance([row for own, row in located if own == part])
        for part, index in enumerate(snapshot.indexes)
    ]
    if len(parts) == 1:
        return equivalence.pooled(joined(parts))
    return joint_relevance(parts, [part for part, _ in located], equivalence)
