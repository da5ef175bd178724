"""The k cheapest chains without repeats: best first, guided by the least cost to the goal."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import IMPASSABLE, fill_bounds, hop_counts, next_arc

_UNIT = 1 << 20
_BUDGET = 150_000
"""Partial chains that one search may look at."""


def integer_costs(costs: Array) -> Array:
    """Costs as the search takes them."""
    return np.rint(costs * np.float64(_UNIT)).astype(np.int64)


@dataclass(frozen=True)
class Costs:
    """A hop costs its arc's part, plus a part for the vertex it leaves and the one it enters.

    The parts of vertices let a method lean towards the goal without touching every arc.
    """

    arcs: Array
    leave: Array
    enter: Array

    @classmethod
    def of_arcs(cls, arcs: Arcs, costs: Array) -> "Costs":
        nothing = np.zeros(arcs.size, np.int64)
        return cls(integer_costs(costs), nothing, nothing)


@dataclass(frozen=True)
class Route:
    """What a chain must satisfy. Any one start, any one goal, and one of each `via` will do."""

    starts: Sequence[int]
    goals: Sequence[int]
    max_hops: int
    exact: bool = False
    via: Sequence[Sequence[int]] = ()
    closed: Array | None = None
    """Vertices that cannot be inside a chain, unless `via` names them."""

    @property
    def via_vertices(self) -> list[int]:
        return [vertex for group in self.via for vertex in group]

    def via_marks(self, size: int) -> Array:
        """For each vertex, a bit for each group of `via` that has it."""
        marks = np.zeros(size, np.uint8)
        for bit, group in enumerate(self.via):
            marks[list(group)] |= 1 << bit
        return marks


class Path(NamedTuple):
    vertices: tuple[int, ...]
    hop_costs: tuple[float, ...]

    @property
    def cost(self) -> float:
        return sum(self.hop_costs)

    def order(self) -> tuple[float, tuple[int, ...]]:
        return self.cost, self.vertices


class PathList(NamedTuple):
    paths: list[Path]
    truncated: bool = False


def best_paths(
    arcs: Arcs,
    costs: Costs,
    route: Route,
    k: int,
    concepts: Array | None = None,
    budget: int = _BUDGET,
) -> PathList:
    """The k cheapest paths in order; equal costs in order of their vertices' numbers.

    With `concepts`, several vertices may stand for one concept, which no path then holds twice.
    """
    if shared := sorted(set(route.starts) & set(route.goals)):
        is_met = not route.exact and all(shared[0] in group for group in route.via)
        return PathList([Path((shared[0],), ())] if is_met else [])
    return _BestFirst(arcs, costs, route, concepts).run(k, budget)


def fewest_hops(arcs: Arcs, route: Route) -> int | None:
    """The length of the shortest path, whatever the hop limit and `via`; None if there is none."""
    enter = _entry_costs(np.zeros(arcs.size, np.int64), route)
    adjacency = arcs.outgoing
    counts = hop_counts(adjacency.offsets, adjacency.heads, _array(route.starts), enter, arcs.size)
    least = int(counts[list(route.goals)].min())
    return least if least <= arcs.size else None


class _BestFirst:
    def __init__(self, arcs: Arcs, costs: Costs, route: Route, concepts: Array | None) -> None:
        self._adjacency, self._costs, self._route = arcs.outgoing, costs, route
        self._concepts = np.asarray(() if concepts is None else concepts, np.int64)
        self._marks = route.via_marks(arcs.size)
        self._bounds = self._bound_table(arcs)
        # The least total cost, the path, and what is needed to go on from its last vertex but one.
        self._queue: list[tuple[int, tuple[int, ...], int, int, int]] = []

    def _bound_table(self, arcs: Arcs) -> Array:
        route, costs, out, into = self._route, self._costs, arcs.outgoing, arcs.incoming
        enter = _entry_costs(costs.enter, route)
        # Every vertex of a chain lies within half the hop limit of one end.
        depth = route.max_hops // 2
        from_start = hop_counts(out.offsets, out.heads, _array(route.starts), enter, depth)
        to_goal = hop_counts(into.offsets, into.heads, _array(route.goals), enter, depth)
        bounds = np.full((route.max_hops, 1 << len(route.via), arcs.size), IMPASSABLE, np.int64)
        fill_bounds(
            bounds,
            out.offsets,
            out.heads,
            costs.arcs,
            costs.leave,
            enter,
            self._marks,
            from_start,
            to_goal,
            route.exact,
        )
        return bounds

    def run(self, k: int, budget: int) -> PathList:
        goals, costs = set(self._route.goals), self._costs
        for start in set(self._route.starts):
            self._offer((start,), int(costs.leave[start]), int(self._marks[start]), -1)
        paths: list[Path] = []
        for _ in range(budget):
            if not self._queue or len(paths) == k:
                break
            _, path, spent, seen, arc = heapq.heappop(self._queue)
            # Each path stands in for its untried siblings, so a hub fills no queue.
            self._offer(path[:-1], spent, seen, arc)
            end = path[-1]
            if end in goals:
                paths.append(self._with_costs(path))
            else:
                spent += int(costs.arcs[arc] + costs.enter[end] + costs.leave[end])
                self._offer(path, spent, seen | int(self._marks[end]), -1)
        return PathList(paths, truncated=len(paths) < k and bool(self._queue))

    def _offer(self, path: tuple[int, ...], spent: int, seen: int, previous: int) -> None:
        """Queue the best way on from `path` that comes after the arc `previous`."""
        adjacency, costs = self._adjacency, self._costs.arcs
        ahead = self._bounds[self._route.max_hops - len(path), seen]
        arc = next_arc(
            adjacency.offsets,
            adjacency.heads,
            costs,
            ahead,
            np.array(path),
            self._concepts,
            previous,
        )
        if arc >= 0:
            head = int(adjacency.heads[arc])
            total = spent + int(costs[arc] + ahead[head])
            heapq.heappush(self._queue, (total, (*path, head), spent, seen, arc))

    def _with_costs(self, path: tuple[int, ...]) -> Path:
        costs, arc = self._costs, self._adjacency.arc
        hops = (costs.leave[u] + costs.arcs[arc(u, v)] + costs.enter[v] for u, v in pairwise(path))
        return Path(path, tuple(int(cost) / _UNIT for cost in hops))


def _entry_costs(enter: Array, route: Route) -> Array:
    entry = enter.copy() if route.closed is None else np.where(route.closed, IMPASSABLE, enter)
    wanted = [*route.goals, *route.via_vertices]
    entry[wanted] = enter[wanted]
    entry[list(route.starts)] = IMPASSABLE
    return entry


def _array(vertices: Sequence[int]) -> Array:
    return np.array(sorted(set(vertices)), np.int64)
