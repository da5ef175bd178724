"""The graph that one search runs on: all arcs, or those among the most promising vertices."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import IMPASSABLE, spread, weighted_sums
from clew.analytics.chains.search import Costs, Path, PathList, Route
from clew.analytics.matrices import top_k

Search = Callable[[Arcs, Costs, Route, int], PathList]
FIRST, SECOND, SHARED = 200, 1_000, 400
"""How many vertices to keep: one hop from an end, two hops from it, and near both ends."""


@dataclass(frozen=True)
class Space:
    """Its methods take and give vertices by their numbers in the uncut graph."""

    arcs: Arcs
    costs: Costs
    vertices: Array | None = None
    """If the graph was cut, the vertices that remain, in rising order."""

    def search(self, search: Search, route: Route, k: int) -> PathList:
        if self.vertices is None:
            return search(self.arcs, self.costs, route, k)
        local = replace(
            route,
            starts=self._local(route.starts),
            goals=self._local(route.goals),
            via=[self._local(group) for group in route.via],
            closed=None if route.closed is None else self._of(route.closed),
        )
        paths = search(self.arcs, self.costs, local, k).paths
        renumbered = [
            Path(tuple(self.vertices[list(p.vertices)].tolist()), p.hop_costs) for p in paths
        ]
        return PathList(renumbered, truncated=True)

    def with_penalty(self, penalty: Array, exempt: Sequence[int]) -> "Space":
        """Each vertex but the exempt costs its penalty on the way in and again on the way out."""
        penalty = self._of(penalty).copy()
        penalty[self._local(exempt)] = 0
        costs = self.costs
        return replace(self, costs=Costs(costs.arcs, costs.leave + penalty, costs.enter + penalty))

    def without(self, steps: Iterable[tuple[int, int]]) -> "Space":
        costs = self.costs.arcs.copy()
        for step in steps:
            if len(ends := self._local(step)) == 2:
                costs[self.arcs.outgoing.arc(*ends)] = IMPASSABLE
        return replace(self, costs=replace(self.costs, arcs=costs))

    def _of(self, values: Array) -> Array:
        return values if self.vertices is None else values[self.vertices]

    def _local(self, vertices: Sequence[int]) -> list[int]:
        if self.vertices is None:
            return list(vertices)
        numbers = np.searchsorted(self.vertices, vertices).clip(max=len(self.vertices) - 1)
        return [int(p) for p, v in zip(numbers, vertices, strict=True) if self.vertices[p] == v]


def promising(arcs: Arcs, weights: Array, route: Route, to_goal: Array, to_start: Array) -> Array:
    """Where a reader from either end is likeliest to be within two hops, and where they meet.

    `to_goal` and `to_start` are the vertices' relevance to either end.
    """
    ends = [route.starts, route.goals, *route.via]
    kept = [np.array(end) for end in ends]
    if route.closed is not None:
        to_goal, to_start = (np.where(route.closed, np.float32(0), a) for a in (to_goal, to_start))
    reaches = [_reach(arcs, weights, route.starts, to_goal, kept)]
    reaches += [_reach(arcs, weights, group, to_goal, kept) for group in route.via]
    if arcs.directed:
        reaches += [_reach_back(arcs, group, kept) for group in ends[1:]]
    else:
        reaches.append(_reach(arcs, weights, route.goals, to_start, kept))
    for index, reach in enumerate(reaches):
        kept += [top_k(reach * other, SHARED) for other in reaches[:index]]
    return np.unique(np.concatenate(kept))


def _reach(
    arcs: Arcs, weights: Array, seeds: Sequence[int], relevance: Array, kept: list[Array]
) -> Array:
    """The chance of each vertex to be visited within two hops. Adds the likeliest to `kept`."""
    links = (arcs.outgoing.offsets, arcs.outgoing.heads, weights)
    received = np.zeros(arcs.size, np.float32)
    vertices, amounts = np.array(seeds), np.ones(len(seeds), np.float32)
    for count in (FIRST, SECOND):
        totals = weighted_sums(*links, vertices, relevance)
        spread(*links, vertices, amounts / np.where(totals > 0, totals, 1), received)
        chances = received * relevance
        vertices = np.sort(top_k(chances, count))
        amounts = chances[vertices]
        kept.append(vertices)
    return chances


def _reach_back(arcs: Arcs, seeds: Sequence[int], kept: list[Array]) -> Array:
    """For each vertex, the chance that two hops at random lead from it to the seeds."""
    into, offsets = arcs.incoming, arcs.outgoing.offsets
    shares = 1 / np.maximum(np.diff(offsets), 1).astype(np.float32)
    received = np.zeros(arcs.size, np.float32)
    vertices, amounts = np.array(seeds), np.ones(len(seeds), np.float32)
    for count in (FIRST, SECOND):
        for vertex, amount in zip(vertices, amounts, strict=True):
            received[into.heads[into.offsets[vertex] : into.offsets[vertex + 1]]] += amount
        chances: Array = received * shares
        vertices = np.sort(top_k(chances, count))
        amounts = chances[vertices]
        kept.append(vertices)
    return chances
