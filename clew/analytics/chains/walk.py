"""The default ranking: the likeliest walk of a reader who is heading for the other topic.

In a large graph the search first runs on the vertices that such a reader is likeliest to visit.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import IMPASSABLE, spread, weighted_sums
from clew.analytics.chains.search import Costs, Path, PathList, Route, integer_costs
from clew.analytics.equivalence import Equivalence
from clew.analytics.matrices import top_k

Search = Callable[[Arcs, Costs, Route, int], PathList]
FIRST, SECOND, SHARED = 200, 1_000, 400
"""How many vertices to keep: one hop from an end, two hops from it, and near both ends."""

Relevance = Callable[[Sequence[int]], Array]
"""How relevant each vertex is to these goals: a new, positive array."""

AGAINST = 0.15
"""A step against a fact's direction, as a share of the step along it."""

CUT_FROM = 2_000_000
"""With more arcs than this, the search first runs on the most promising vertices alone."""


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
    offsets, heads = arcs.outgoing.offsets, arcs.outgoing.heads
    received = np.zeros(arcs.size, np.float32)
    vertices, amounts = np.array(seeds), np.ones(len(seeds), np.float32)
    for count in (FIRST, SECOND):
        totals = weighted_sums(offsets, heads, weights, vertices, relevance)
        shares = amounts / np.where(totals > 0, totals, 1)
        spread(offsets, heads, weights, vertices, shares, received)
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


def arc_weights(fact_weights: Array, along: Array, against: Array) -> Array:
    weights = np.zeros(len(along), np.float32)
    for facts, share in ((along, 1), (against, AGAINST)):
        if len(facts):
            weights += fact_weights[facts] * np.where(facts >= 0, np.float32(share), 0)
    return weights


class GoalWalk:
    """The reader picks each arc in proportion to its weight times its head's relevance.

    A hop's strength is the chance of that pick. Where arcs run both ways, it is the geometric mean
    of the chances of two readers who set out from opposite ends.
    """

    def __init__(
        self, arcs: Arcs, weights: Array, fact_weights: Array, excluded: Array, relevance: Relevance
    ) -> None:
        """`weights` are the `arc_weights`. No reader picks a vertex that is `excluded`."""
        self._arcs, self._weights, self._fact_weights = arcs, weights, fact_weights
        self._excluded, self._relevance = np.flatnonzero(excluded), relevance

    def spaces(self, route: Route) -> Iterator[Space]:
        """Where to search: a cut of the graph if it is large, and then all of it."""
        to_goal = self._relevance_to(route.goals, route.starts)
        to_start = to_goal if self._arcs.directed else self._relevance_to(route.starts, route.goals)
        if len(self._weights) > CUT_FROM:
            vertices = promising(self._arcs, self._weights, route, to_goal, to_start)
            arcs, chosen = self._arcs.among(vertices)
            costs = self._arc_costs(arcs, self._weights[chosen])
            yield Space(arcs, self._costs(costs, vertices, to_goal, to_start), vertices)
        everything = np.arange(self._arcs.size)
        yield Space(self._arcs, self._costs(self._all_arc_costs, everything, to_goal, to_start))

    def _relevance_to(self, goals: Sequence[int], starts: Sequence[int]) -> Array:
        relevance = np.asarray(self._relevance(goals), np.float32)
        ends = [*goals, *starts]
        kept = relevance[ends]
        relevance[self._excluded] = 0
        relevance[ends] = kept
        return relevance

    @cached_property
    def _all_arc_costs(self) -> Array:
        return self._arc_costs(self._arcs, self._weights)

    def _arc_costs(self, arcs: Arcs, weights: Array) -> Array:
        if arcs.directed:
            return integer_costs(-np.log(weights))
        opposite = arc_weights(self._fact_weights, arcs.against, arcs.along)
        return integer_costs((np.log(weights) + np.log(opposite)) / -2)

    def _costs(self, arc_costs: Array, vertices: Array, to_goal: Array, to_start: Array) -> Costs:
        relevance, choice = self._logarithms(vertices, to_goal)
        if self._arcs.directed:
            return Costs(arc_costs, integer_costs(choice), integer_costs(-relevance))
        back_relevance, back_choice = self._logarithms(vertices, to_start)
        leave, enter = (choice - back_relevance) / 2, (back_choice - relevance) / 2
        return Costs(arc_costs, integer_costs(leave), integer_costs(enter))

    def _logarithms(self, vertices: Array, relevance: Array) -> tuple[Array, Array]:
        """Of each vertex's relevance, and of the total that a reader there picks from."""
        out = self._arcs.outgoing
        totals = weighted_sums(out.offsets, out.heads, self._weights, vertices, relevance)
        own = relevance[vertices]
        return np.log(np.where(own > 0, own, 1)), np.log(np.where(totals > 0, totals, 1))


def hub_penalties(degrees: Array, power: float) -> Array:
    """Paid on entering a vertex and on leaving it: n times the mean degree costs n to the power."""
    degrees = np.maximum(degrees, 1).astype(np.float32)
    return integer_costs(power / 2 * np.log(np.maximum(degrees / degrees.mean(), 1)))


def joint_relevance(parts: Sequence[Array], with_goal: Sequence[int], same: Equivalence) -> Array:
    """One array from each source's own, which differ in scale. `with_goal` numbers some sources."""
    scaled = np.concatenate([part / _median(part) for part in parts])
    has_goal = np.repeat(np.isin(np.arange(len(parts)), with_goal), [len(part) for part in parts])
    # For a concept in several sources, those that know the goal decide.
    informed = same.pooled(scaled * has_goal)
    return np.where(informed > 0, informed, same.pooled(scaled))


def _median(values: Array) -> np.float32:
    """Of a sample of the positive values."""
    sample = values[:: 1 + len(values) // 500]
    return np.float32(np.median(sample[sample > 0]) if sample.any() else 1)
