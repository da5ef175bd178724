"""The ranking for texts: the likeliest walk of a reader who is heading for the other topic."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.agreement import Agreement, with_agreement
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.cut import part_for
from clew.analytics.chains.kernels import LEAST_AMOUNT, take_step, weighted_sums
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space
from clew.analytics.chains.sums import Amounts
from clew.analytics.equivalence import Equivalence
from clew.compiled import fastmath_kernel
from clew.mapped import blocks_of, spooled

Relevance = Callable[[Sequence[int]], Array]
"""How relevant each vertex is to these goals: a new, positive array."""

AGAINST, AGAINST_IN_ONE_WAY = 0.15, 0.01
"""A step against a fact's direction, as a share of the step along it."""
MUTUAL = 3
"""Where chains are to run one way, a fact that is returned counts so many times."""
VISITS_POWER = 2
_CLICKS, _FOLLOWED, _FOLLOWED_ARCS = 7, 200, 20_000
"""Visits are counted for so many steps, each from the vertices that are likeliest then."""


def arc_weights(fact_weights: Array, along: Array, against: Array, one_way: bool = False) -> Array:
    share = np.float32(AGAINST_IN_ONE_WAY if one_way else AGAINST)

    def of_block(forth: Array, back: Array) -> Array:
        weights: Array = fact_weights.take(forth) * (forth >= 0)
        weights += fact_weights.take(back) * (share * (back >= 0))
        if one_way:
            weights[(forth >= 0) & (back >= 0)] *= MUTUAL
        return weights

    blocks = (of_block(along[own], against[own]) for own in blocks_of(len(along)))
    return spooled(blocks, np.float32)


class GoalWalk:
    """The reader picks each arc in proportion to its weight times its head's relevance.

    A hop's strength is the chance of that pick. Where arcs run both ways, two readers set out from
    opposite ends, and it is the geometric mean of their chances. If chains are to run `one_way`,
    a chain has the strengths of the reader who is likelier to take it.
    """

    def __init__(
        self,
        arcs: Arcs,
        weights: Array,
        fact_weights: Array,
        excluded: Array,
        relevance: Relevance,
        one_way: bool = False,
    ) -> None:
        """`weights` are the `arc_weights`. No reader picks a vertex that is `excluded`."""
        self._arcs, self._weights, self._fact_weights = arcs, weights, fact_weights
        self._excluded, self._relevance = np.flatnonzero(excluded), relevance
        self._one_way = one_way

    def spaces(self, route: Route, *, agreeing: bool = False) -> Iterator[Space]:
        """Where to search: a part of the graph if there is one, and then all of it.

        If `agreeing`, each reader's chains go where that reader's walks mostly go.
        """
        readers = [(route.starts, route.goals), (route.goals, route.starts)]
        readers = readers[:1] if self._arcs.directed else readers
        relevances = [self._relevance_to(goals, starts) for starts, goals in readers]
        spaces = self._spaces(route, relevances)
        if not agreeing:
            return spaces
        agreements = [
            self._visits(*ends, own) for ends, own in zip(readers, relevances, strict=True)
        ]
        return (with_agreement(space, route, agreements) for space in spaces)

    def _visits(self, starts: Sequence[int], goals: Sequence[int], relevance: Array) -> Agreement:
        """How often a less decided reader, who goes by the square roots, comes to each vertex."""
        out, scratch = self._arcs.outgoing, np.zeros(self._arcs.size, np.float32)
        steps, ends = [Amounts.at(starts)], np.array([*starts, *goals], np.int64)
        for _ in range(_CLICKS):
            vertices, amounts = steps[-1].largest(_FOLLOWED).within(out, _FOLLOWED_ARCS)
            picks = _undecided_picks(out.offsets, out.heads, self._weights, vertices, relevance)
            rows = np.arange(len(vertices))
            steps.append(
                Amounts(*take_step(*picks, None, None, rows, amounts, None, ends, scratch))
            )
        # A step leaves the scratch array all zeros.
        visits = scratch
        for vertices, chances in steps[1:]:
            visits[vertices] += chances
        return lambda vertices: visits[vertices] ** VISITS_POWER

    def _spaces(self, route: Route, relevances: list[Array]) -> Iterator[Space]:
        part = part_for(self._arcs, self._weights, route, relevances[0], relevances[-1])
        if part:
            costs = self._costs(self._arc_costs(part.arcs, part.weights), part.vertices, relevances)
            yield Space(part.arcs, costs, part.vertices, part.is_cut)
        everything = np.arange(self._arcs.size)
        yield Space(self._arcs, self._costs(self._all_arc_costs, everything, relevances))

    def _relevance_to(self, goals: Sequence[int], starts: Sequence[int]) -> Array:
        relevance = np.asarray(self._relevance(goals), np.float32)
        ends = [*goals, *starts]
        kept = relevance[ends]
        relevance[self._excluded] = 0
        relevance[ends] = kept
        return relevance

    @cached_property
    def _all_arc_costs(self) -> list[Array]:
        return self._arc_costs(self._arcs, self._weights)

    def _arc_costs(self, arcs: Arcs, weights: Array) -> list[Array]:
        costs = [-np.log(weights)]
        if not arcs.directed:
            opposite = arc_weights(self._fact_weights, arcs.against, arcs.along, self._one_way)
            costs.append(-np.log(opposite))
        return self._combined(costs)

    def _costs(
        self, arc_costs: list[Array], vertices: Array, relevances: list[Array]
    ) -> list[Costs]:
        relevance, choice = self._logarithms(vertices, relevances[0])
        leave, enter = [choice], [-relevance]
        if not self._arcs.directed:
            relevance, choice = self._logarithms(vertices, relevances[1])
            leave.append(-relevance)
            enter.append(choice)
        return list(map(Costs, arc_costs, self._combined(leave), self._combined(enter)))

    def _combined(self, of_readers: list[Array]) -> list[Array]:
        """Each reader's own costs, or else their mean."""
        kept = (
            of_readers if self._one_way else [sum(of_readers[1:], of_readers[0]) / len(of_readers)]
        )
        return [integer_costs(costs) for costs in kept]

    def _logarithms(self, vertices: Array, relevance: Array) -> tuple[Array, Array]:
        """Of each vertex's relevance, and of the total that a reader there picks from."""
        out = self._arcs.outgoing
        totals = weighted_sums(out.offsets, out.heads, self._weights, vertices, relevance)
        own = relevance[vertices]
        return np.log(np.where(own > 0, own, 1)), np.log(np.where(totals > 0, totals, 1))


@fastmath_kernel
def _undecided_picks(
    offsets: Array, heads: Array, weights: Array, vertices: Array, relevance: Array
) -> tuple[Array, Array, Array]:
    """As CSR with a row for each of the vertices: the chance of each of its arcs.

    numpy's functions on arrays would take ten times as long to compile as these loops.
    """
    rows = np.zeros(len(vertices) + 1, offsets.dtype)
    for row, vertex in enumerate(vertices):
        rows[row + 1] = rows[row] + offsets[vertex + 1] - offsets[vertex]
    picked, chances = np.empty(rows[-1], heads.dtype), np.empty(rows[-1], np.float32)
    for row, vertex in enumerate(vertices):
        place, total = rows[row], np.float32(LEAST_AMOUNT)
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            picked[place] = heads[arc]
            chances[place] = math.sqrt(weights[arc] * relevance[heads[arc]])
            total += chances[place]
            place += np.uint32(1)
        for place in range(rows[row], rows[row + 1]):
            chances[place] /= total
    return rows, picked, chances


class Hubs(NamedTuple):
    """A vertex with n times the degree of the smallest hub weakens a chain by n to the `power`."""

    smallest: float
    """As a multiple of the mean degree."""
    power: float

    def penalties(self, degrees: Array) -> Array:
        """Paid on entering a vertex and again on leaving it."""
        degrees = np.maximum(degrees, 1).astype(np.float32)
        excess = np.maximum(degrees / (self.smallest * degrees.mean()), 1)
        return integer_costs(self.power / 2 * np.log(excess))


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
