"""Yan's ranking: a chain is as good as the sum of its hops, and competes only within its length."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.search import Costs, Path, PathList, Route, best_paths

START, GOAL = 0, 1


class StepTable(NamedTuple):
    """The hops of a question's own small graph, whose first two vertices are the topics."""

    tails: Array
    heads: Array
    strengths: Array
    """From 0 to 1."""

    def where(self, chosen: Array) -> "StepTable":
        return StepTable(*(column[chosen] for column in self))

    def joins(self, concepts: Array, pairs: Iterable[tuple[int, int]]) -> Array:
        """Which steps lead from the first concept of a pair to the second."""
        found = np.zeros(len(self.tails), bool)
        for tail, head in pairs:
            found |= (concepts[self.tails] == tail) & (concepts[self.heads] == head)
        return found


def best_of_each_length(
    concepts: Array,
    steps_for: Callable[[int], StepTable],
    lengths: Iterable[int],
    k: int,
    *,
    via: Sequence[int] = (),
    diverse: bool = False,
) -> PathList:
    """The k best paths of each length, shorter ones first. A hop costs 1 less its strength.

    `concepts` has each vertex's concept. Several vertices may stand for one, which no path then
    holds twice. `via` names concepts.
    """
    groups = [np.flatnonzero(concepts == concept).tolist() for concept in via]
    closed = np.zeros(len(concepts), bool)
    paths: list[Path] = []
    truncated, known = False, None
    for length in lengths:
        if (steps := steps_for(length)) is not known:
            known, (tails, heads, strengths) = steps, steps
            arcs = Arcs.of(len(concepts), tails, heads, directed=True, weights=strengths)
            costs = Costs.of_arcs(arcs, 1 - strengths[arcs.along])
        route = Route([START], [GOAL], length, True, groups, closed)
        seen: set[bytes] = set()
        for wanted in [1] * k if diverse else [k]:
            found = _new_paths(arcs, costs, route, wanted, concepts, seen)
            paths += found.paths
            truncated |= found.truncated
            if not found.paths:
                break
            if diverse:
                closed |= np.isin(concepts, concepts[list(found.paths[0].vertices)])
    return PathList(paths, truncated)


def _new_paths(
    arcs: Arcs, costs: Costs, route: Route, k: int, concepts: Array, seen: set[bytes]
) -> PathList:
    """The k best whose concepts neither repeat nor are in `seen`, which is then extended."""
    asked = k
    while True:
        found = best_paths(arcs, costs, route, asked)
        fresh: dict[bytes, Path] = {}
        for path in found.paths:
            chain = concepts[list(path.vertices)]
            if len(fresh) < k and len(set(chain)) == len(chain) and chain.tobytes() not in seen:
                fresh.setdefault(chain.tobytes(), path)
        if len(fresh) == k or len(found.paths) < asked:
            seen.update(fresh)
            return PathList(list(fresh.values()), found.truncated and len(fresh) < k)
        asked *= 3
