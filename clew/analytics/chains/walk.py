"""The default ranking: the likeliest walk of a reader who is heading for the other topic."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import weighted_sums
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space, promising
from clew.analytics.equivalence import Equivalence

Relevance = Callable[[Sequence[int]], Array]
"""How relevant each vertex is to these goals: a new, positive array."""

AGAINST = 0.15
"""A step against a fact's direction, as a share of the step along it."""

CUT_FROM = 2_000_000
"""With more arcs than this, the search first runs on the most promising vertices alone."""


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
