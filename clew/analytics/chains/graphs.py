"""The ranking for typed graphs, and what the two ends of a question add to a hop's cost."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.cut import is_large, promising
from clew.analytics.chains.kernels import GOAL, MARKED, START, with_end_costs
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space
from clew.analytics.chains.sums import HOP, WeightedGraph

ROOT = 3
"""A hop's strength is this root of its weight, so that agreement counts for more."""
ANALOGY = 1e-3
"""What a stretch of vertices with the type of an end leaves of a chain's strength."""
LEAST_AGREEMENT = 1e-4


def hop_costs(weights: Array) -> Array:
    """Positive, whatever weights a user gave."""
    costs: Array = np.log1p(1 / (HOP * weights.astype(np.float64))) / ROOT
    return costs


@dataclass(frozen=True)
class DegreeWeighted:
    """A hop is as strong as its degree weight."""

    arcs: Arcs
    weights: Array
    importance: Array
    """Of each vertex, up to 1. It is less for some in other kinds of source."""

    def spaces(self, route: Route) -> Iterator[Space]:
        """Where to search: a cut of the graph if it is large, and then all of it."""
        if is_large(self.arcs):
            vertices = promising(self.arcs, self.weights, route, self.importance, self.importance)
            arcs, chosen = self.arcs.among(vertices)
            costs = _costs(self.weights[chosen], self.importance[vertices])
            yield Space(arcs, [costs], vertices, is_cut=True)
        yield Space(self.arcs, [self._all_costs])

    @cached_property
    def _all_costs(self) -> Costs:
        return _costs(self.weights, self.importance)


def _costs(weights: Array, importance: Array) -> Costs:
    half = integer_costs(-np.log(np.maximum(importance, LEAST_AGREEMENT)) / (2 * ROOT))
    return Costs(integer_costs(hop_costs(weights)), half, half)


def with_agreement(
    space: Space, graph: WeightedGraph, route: Route, is_analogy: Array | None = None
) -> Space:
    """The first and the last hop are weakened unless they go where most of the paths go.

    Each keeps its inner vertex's share of the agreement of the best neighbour of that end. Every
    chain has two such hops, so this favours no length.
    """
    roles = np.zeros(space.arcs.size, np.uint8)
    if is_analogy is not None:
        roles[space.of(is_analogy)] = MARKED
    roles[space.local([vertex for group in route.via for vertex in group])] = 0
    roles[space.local(route.starts)], roles[space.local(route.goals)] = START, GOAL
    first, last = (space.of(costs) for costs in _disagreements(graph, route, is_analogy))
    out, border = space.arcs.outgoing, int(integer_costs(-np.log([ANALOGY]) / 2)[0])

    def added(costs: Costs) -> Costs:
        arcs = with_end_costs(out.offsets, out.heads, costs.arcs, roles, first, last, border)
        return replace(costs, arcs=arcs)

    return space.with_costs(added)


def _disagreements(graph: WeightedGraph, route: Route, is_analogy: Array | None) -> Iterator[Array]:
    """What each vertex costs as the one after the start, and as the one before the goal."""
    ends = [*route.starts, *route.goals]
    near = [np.setdiff1d(graph.neighbours(end), ends) for end in (route.starts, route.goals)]
    agreement = graph.agreement(route.starts, route.goals, np.concatenate(near))
    for vertices, own in zip(near, np.split(agreement, [len(near[0])]), strict=True):
        costs = np.zeros(graph.size, np.int64)
        # Most paths are analogies. They count as votes, but set no standard for the others.
        mechanisms = own if is_analogy is None else own[~is_analogy[vertices]]
        if best := mechanisms.max(initial=0) or own.max(initial=0):
            costs[vertices] = integer_costs(-np.log((own / best).clip(LEAST_AGREEMENT, 1)))
        yield costs
