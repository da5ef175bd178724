"""A graph with its costs, ready to be searched, and the ways to choose k paths in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import IMPASSABLE
from clew.analytics.chains.search import Costs, Path, PathList, Route, best_paths, integer_costs

REPEAT = 0.1
"""What a vertex leaves of a path's strength for each better path that has it too."""
ROUNDS = 10
"""Only so many paths count against those after them, since each takes a search of its own."""


@dataclass(frozen=True)
class Space:
    """Its methods take and give vertices by their numbers in the whole graph."""

    arcs: Arcs
    costs: Sequence[Costs]
    """If there are several, a path costs the least that any of them asks."""
    vertices: Array | None = None
    """Unless it is the whole graph, the vertex that each of its own stands for."""
    is_cut: bool = False
    """Whether the whole graph may hold better paths."""

    def best(self, route: Route, k: int) -> PathList:
        local = replace(
            route,
            starts=self.local(route.starts),
            goals=self.local(route.goals),
            via=[self.local(group) for group in route.via],
            closed=None if route.closed is None else self.of(route.closed),
        )
        lists = [best_paths(self.arcs, costs, local, k, self.vertices) for costs in self.costs]
        cheapest: dict[tuple[int, ...], Path] = {}
        for path in sorted((path for found in lists for path in found.paths), key=Path.order):
            cheapest.setdefault(path.vertices, path)
        paths = [
            path._replace(vertices=tuple(self.in_whole(np.array(path.vertices)).tolist()))
            for path in list(cheapest.values())[:k]
        ]
        return PathList(paths, self.is_cut or any(found.truncated for found in lists))

    def diverse(self, route: Route, k: int) -> PathList:
        """Greedily, the cheapest paths that share no inner vertex but those of `via`."""
        return self._greedy(route, k, IMPASSABLE, rounds=k)

    def varied(self, route: Route, k: int) -> PathList:
        """Greedily, the cheapest paths, where an inner vertex costs more each time it is used."""
        return self._greedy(route, k, int(integer_costs(-np.log([REPEAT]))[0]), ROUNDS)

    def _greedy(self, route: Route, k: int, penalty: int, rounds: int) -> PathList:
        required = set(route.via_vertices)
        chosen: dict[tuple[int, ...], Path] = {}
        space, truncated = self, False
        while len(chosen) < k:
            wanted = 1 if len(chosen) < rounds else k - len(chosen)
            # The chosen paths can come up again, so look past those.
            again = sum(penalty < IMPASSABLE or required.issuperset(p[1:-1]) for p in chosen)
            found = space.best(route, again + wanted)
            fresh = [path for path in found.paths if path.vertices not in chosen][:wanted]
            chosen |= {path.vertices: path for path in fresh}
            truncated |= self.is_cut or (found.truncated and len(fresh) < wanted)
            if len(fresh) < wanted:
                break
            space = space._with_entry_cost(set(fresh[0].vertices[1:-1]) - required, penalty)
        return PathList(list(chosen.values()), truncated)

    def with_costs(self, change: Callable[[Costs], Costs]) -> "Space":
        return replace(self, costs=[change(costs) for costs in self.costs])

    def with_penalty(self, penalty: Array, exempt: Sequence[int]) -> "Space":
        """Each vertex but the exempt costs its penalty on the way in and again on the way out."""
        own = self.of(penalty).copy()
        own[self.local(exempt)] = 0
        return self.with_costs(lambda c: Costs(c.arcs, c.leave + own, c.enter + own))

    def without(self, steps: Iterable[tuple[int, int]]) -> "Space":
        pairs = (pair for a, b in steps for pair in product(self.local([a]), self.local([b])))
        arcs = [self.arcs.outgoing.arc(*pair) for pair in pairs if self.arcs.joins(*pair)]
        return self.with_costs(lambda c: replace(c, arcs=_raised(c.arcs, arcs, IMPASSABLE)))

    def _with_entry_cost(self, vertices: Iterable[int], cost: int) -> "Space":
        own = self.local(list(vertices))
        return self.with_costs(lambda c: replace(c, enter=_raised(c.enter, own, cost)))

    def of(self, values: Array) -> Array:
        """From a value for each vertex of the whole graph, those of its own."""
        return values if self.vertices is None else values[self.vertices]

    def in_whole(self, own: Array) -> Array:
        return own if self.vertices is None else self.vertices[own]

    def local(self, vertices: Sequence[int]) -> list[int]:
        if self.vertices is None:
            return list(vertices)
        return [int(own) for own in np.flatnonzero(np.isin(self.vertices, vertices))]


def _raised(costs: Array, indices: list[int], amount: int) -> Array:
    raised = costs.copy()
    raised[indices] = IMPASSABLE if amount == IMPASSABLE else costs[indices] + amount
    return raised
