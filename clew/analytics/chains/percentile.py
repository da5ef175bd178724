"""How a connection compares with those between other pairs of like types and degrees.

Each end in turn is replaced by vertices that are like it, while the other end stays.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.kernels import weighted_sums
from clew.analytics.chains.sums import FOLLOWED, Amounts, WeightedGraph

SAMPLED, COMPARED = 256, 64
"""How many vertices stand for a type, and how many of those replace one end."""
LEAST_OF_TYPE = 20
"""A type with fewer vertices is compared with all of its source."""
LEAST_PAIRS = 8
"""With fewer other pairs than this, there is no percentile."""

_KEPT = 1_000
_FOLLOWED, _SHARES = (FOLLOWED, FOLLOWED, FOLLOWED // 5), (1, 1, 0.1)
"""For each hop of a profile, from how many vertices it starts and how much it counts. The third
is there for pairs that no path of four hops joins."""
_SAME = 0.01
"""Strengths that differ by a smaller share than this are equal."""


def profile(graph: WeightedGraph, seeds: Sequence[int], avoided: Sequence[int] = ()) -> Amounts:
    """Where short walks from the seeds lead, summing to 1. The product of two profiles is the
    weight of the paths between their seeds."""
    totals = Amounts.at(seeds).dense(graph.size)
    reached = [np.array(seeds, np.int64)]
    walks = graph.walks(seeds, [*seeds, *avoided], _FOLLOWED)
    for (vertices, values), share in zip(walks, _SHARES, strict=True):
        reached.append(vertices[totals[vertices] == 0])
        totals[vertices] += share * values
    vertices = np.concatenate(reached)
    kept = Amounts(vertices, totals[vertices]).largest(_KEPT)
    return Amounts(kept.vertices, kept.values / kept.values.sum())


class Sample(NamedTuple):
    """Some vertices of one type, over its whole range of degrees, and their profiles as CSR."""

    vertices: Array
    degrees: Array
    offsets: Array
    reached: Array
    values: Array

    @classmethod
    def of(cls, graph: WeightedGraph, members: Array) -> Self:
        degrees = graph.adjacency.degrees(members)
        by_degree = np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]
        chosen = by_degree[_spread_ranks(len(by_degree))]
        profiles = [profile(graph, [vertex]) for vertex in members[chosen].tolist()]
        return cls(
            members[chosen].astype(np.int64),
            degrees[chosen],
            np.cumsum([0, *(len(each.values) for each in profiles)]).astype(np.uint32),
            np.concatenate([[], *(each.vertices for each in profiles)]).astype(np.uint32),
            np.concatenate([[], *(each.values for each in profiles)]).astype(np.float32),
        )

    def like(self, degree: int, is_left_out: Array) -> Array:
        """The rows of those whose degrees are nearest. `is_left_out` goes by vertex."""
        distances = np.abs(np.log(self.degrees / max(degree, 1)))
        rows = np.argsort(distances, kind="stable")
        return rows[~is_left_out[self.vertices[rows]]][:COMPARED]

    def products(self, rows: Array, dense_profile: Array) -> Array:
        return weighted_sums(self.offsets, self.reached, self.values, rows, dense_profile)


def _spread_ranks(count: int) -> Array:
    """Half of them are spaced evenly. The others crowd at the top, since hubs are few."""
    if count <= SAMPLED:
        return np.arange(count)
    even, crowded = np.linspace(1, count, SAMPLED // 2), np.geomspace(1, count, SAMPLED // 2)
    return np.unique(np.rint(np.append(even, crowded)).astype(np.int64)) - 1


def percentile(sides: Sequence[tuple[float, Array]]) -> float | None:
    """Each side has the pair's own strength, and the strengths with one of its ends replaced.

    The pair counts as one among the others, and equal strengths count half.
    """
    pairs = sum(len(others) for _, others in sides)
    if pairs < LEAST_PAIRS:
        return None
    below = sum(np.count_nonzero(others < own * (1 - _SAME)) for own, others in sides)
    above = sum(np.count_nonzero(others > own * (1 + _SAME)) for own, others in sides)
    return round(50 + 50 * float(below - above) / (pairs + 1), 1)
