"""The graphs that chains are searched on, built from a snapshot and cached with it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.walk import GoalWalk, arc_weights, joint_relevance
from clew.analytics.network import joined
from clew.index.kinds import kind_of
from clew.index.snapshot import Snapshot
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


def weights_of_arcs(snapshot: Snapshot, filters: Filters = EITHER_WAY) -> Array:
    def build() -> Array:
        arcs = arcs_of(snapshot, filters, weighted=True)
        return arc_weights(snapshot.fact_weights, arcs.along, arcs.against)

    return snapshot.model(("arc weights", filters), np.ndarray, build)


def goal_walk(snapshot: Snapshot, filters: Filters, excluded: Array) -> GoalWalk:
    arcs, weights = arcs_of(snapshot, filters, weighted=True), weights_of_arcs(snapshot, filters)
    return GoalWalk(arcs, weights, snapshot.fact_weights, excluded, partial(_relevance, snapshot))


def prepare(snapshot: Snapshot) -> None:
    """Build and save all that the default chain question needs."""
    with stage("Preparing chains"):
        snapshot.importance()
        weights_of_arcs(snapshot)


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
