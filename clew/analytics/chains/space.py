"""The graph that one search runs on: all arcs, or those among the most promising vertices."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import IMPASSABLE
from clew.analytics.chains.search import Costs, Path, PathList, Route

Search = Callable[[Arcs, Costs, Route, int], PathList]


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
