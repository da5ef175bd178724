"""Sums over many paths at once. A path weighs the product of its arcs' degree weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Adjacency
from clew.analytics.chains.kernels import take_step
from clew.compiled import fastmath_kernel

HOP = 0.5
"""What each further hop leaves of a path's weight, where paths of several lengths compete."""
FOLLOWED = 1_000
"""A sum goes on from this many vertices at each step: those that hold the most."""


class Amounts(NamedTuple):
    """A sparse vector over the vertices."""

    vertices: Array
    values: Array

    @classmethod
    def at(cls, vertices: Sequence[int]) -> Self:
        return cls(np.array(vertices, np.int64), np.ones(len(vertices), np.float32))

    def largest(self, count: int) -> "Amounts":
        if len(self.values) <= count:
            return self
        kept = np.argpartition(self.values, -count)[-count:]
        return Amounts(self.vertices[kept], self.values[kept])

    def within(self, adjacency: Adjacency, most_arcs: int) -> "Amounts":
        """Those that hold the most for each arc, until they have so many arcs together."""
        degrees = adjacency.degrees(self.vertices)
        if degrees.sum() <= most_arcs:
            return self
        order = np.argsort(-self.values / np.maximum(degrees, 1), kind="stable")
        kept = order[: np.searchsorted(np.cumsum(degrees[order]), most_arcs) + 1]
        return Amounts(self.vertices[kept], self.values[kept])

    def dense(self, size: int) -> Array:
        values = np.zeros(size, np.float32)
        values[self.vertices] = self.values
        return values


@dataclass(frozen=True)
class WeightedGraph:
    """Its arcs run both ways."""

    adjacency: Adjacency
    weights: Array
    passing: Array
    """The share of a path's weight that is left after each vertex; 0 for one that is no step."""

    @property
    def size(self) -> int:
        return len(self.passing)

    def walks(
        self, seeds: Sequence[int], blocked: Sequence[int], followed: Sequence[int]
    ) -> Iterator[Amounts]:
        """The weight of the walks from the seeds to each vertex: of one hop, of two, and so on.

        Each hop starts from as many vertices as `followed` says. None enters one that is `blocked`.
        """
        out, scratch = self.adjacency, np.zeros(self.size, np.float32)
        amounts, closed = Amounts.at(seeds), np.array(blocked, np.int64)
        for count in followed:
            arcs = out.offsets, out.heads, self.weights, None, None
            amounts = Amounts(
                *take_step(*arcs, *amounts.largest(count), self.passing, closed, scratch)
            )
            yield amounts

    def agreement(self, starts: Sequence[int], goals: Sequence[int], vertices: Array) -> Array:
        """The weight of the walks between the ends that pass each of the vertices.

        A walk takes up to three hops on either side of it, none of them back the way it came.
        """
        out, product = self.adjacency, np.ones(len(vertices))
        for seeds in (starts, goals):
            walks = self.walks(seeds, [*starts, *goals], [FOLLOWED] * 2)
            one, two = (amounts.dense(self.size) for amounts in walks)
            three = _third_hop(
                out.offsets, out.heads, self.weights, self.passing, one, two, vertices
            )
            product *= one[vertices] + two[vertices] + three * self.passing[vertices]
        return product

    def missing_links(self, seeds: Sequence[int]) -> Array:
        """For each vertex that is no seed and has no arc with one, the weight of all the paths of
        two to four hops that lead to it without a repeat. 0 for the others."""
        out = self.adjacency
        arcs = out.heads.view(np.int32), out.offsets.astype(np.int32)
        weights = self.weights.astype(np.float64)
        passing = self.passing.astype(np.float64)
        passing[list(seeds)] = 0

        def step(amounts: Array, power: int = 1) -> Array:
            cells = weights**power if power > 1 else weights
            matrix = sparse.csr_array((cells, *arcs), (self.size, self.size))
            received: Array = matrix @ amounts
            return received

        one = step(Amounts.at(seeds).dense(self.size))
        two = step(one * passing)
        three = step(two * passing)
        # A walk of four hops repeats a vertex if it goes out and back from its second or third.
        out_and_back = step(passing, power=2) * passing
        four = step((three - one * out_and_back) * passing) - two * out_and_back
        four += step(one * passing**2, power=3) * passing
        sums: Array = two + HOP * three + HOP**2 * np.maximum(four, 0)
        sums[one > 0] = sums[list(seeds)] = 0
        return sums


@fastmath_kernel
def _third_hop(
    offsets: Array,
    heads: Array,
    weights: Array,
    passing: Array,
    one: Array,
    two: Array,
    vertices: Array,
) -> Array:
    """What each vertex gets of the amounts after `two` hops, less what it had passed on itself."""
    sums = np.zeros(len(vertices), np.float32)
    for index, vertex in enumerate(vertices):
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            head, weight = heads[arc], weights[arc]
            sums[index] += weight * max(two[head] - one[vertex] * weight * passing[head], 0)
    return sums
