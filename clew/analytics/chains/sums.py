"""Sums over many paths at once, each path weighted down by the degrees of its vertices.

This is the degree-weighted path count of Himmelstein and Baranzini (2015).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Adjacency
from clew.analytics.chains.kernels import LEAST_AMOUNT, take_step, weighted_sums
from clew.analytics.matrices import top_k
from clew.analytics.metagraph import edges_by_step
from clew.analytics.structure import Structure

DAMPING = 0.4
"""An edge's weight is divided by its two degrees to this power."""
HOP = 0.5
"""What each further hop leaves of a path's weight, where paths of several lengths compete."""
FOLLOWED = 1_000
"""A sum goes on from this many vertices at each step: those that hold the most."""


def degree_weights(structure: Structure, types: Array, weights: Array) -> Array:
    """A degree sums the weights of one relation's facts between the vertex and one type.

    So a vertex that is a hub by one relation can still be a specific step by another.
    """
    facts, heads = structure.facts, structure.heads_within()
    by_step = edges_by_step(types[facts.tails], facts.relations, types[heads])
    degrees, damped = np.zeros(len(types), np.float32), np.empty(len(facts), np.float32)
    for rows in by_step.values():
        ends, own = (facts.tails[rows], heads[rows]), weights[rows].astype(np.float32)
        for end in ends:
            np.add.at(degrees, end, own)
        first, second = (np.maximum(degrees[end], 1) ** DAMPING for end in ends)
        damped[rows] = np.maximum(own / first / second, LEAST_AMOUNT)
        for end in ends:
            degrees[end] = 0
    return damped


def summed_weights(size: int, tails: Array, heads: Array, weights: Array, directed: bool) -> Array:
    """For each of the `Arcs` of these facts, the sum of the weights of all its facts."""
    matrix = sparse.csr_array((weights, (tails, heads)), (size, size))
    summed: Array = (matrix if directed else matrix + matrix.T.tocsr()).data
    return summed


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
        kept = top_k(self.values, count)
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

    def degrees(self, vertices: Array) -> Array:
        offsets = self.adjacency.offsets
        degrees: Array = (offsets[vertices + 1] - offsets[vertices]).astype(np.int64)
        return degrees

    def neighbours(self, vertices: Sequence[int]) -> Array:
        offsets, heads = self.adjacency.offsets, self.adjacency.heads
        own = [heads[offsets[vertex] : offsets[vertex + 1]] for vertex in vertices]
        return (own[0] if len(own) == 1 else np.unique(np.concatenate(own))).astype(np.int64)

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

        A walk takes up to three hops on either side of it.
        """
        out, product = self.adjacency, np.ones(len(vertices))
        for seeds in (starts, goals):
            walks = self.walks(seeds, [*starts, *goals], [FOLLOWED] * 2)
            one, two = (amounts.dense(self.size) for amounts in walks)
            three = weighted_sums(out.offsets, out.heads, self.weights, vertices, two)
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
