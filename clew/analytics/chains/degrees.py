"""Degree weights, after Himmelstein and Baranzini (2015), and the costs of hops from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.cut import part_for
from clew.analytics.chains.kernels import LEAST_AMOUNT
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space
from clew.analytics.matrices import row_blocks, rows_in, transposed
from clew.analytics.metagraph import edges_by_step
from clew.analytics.structure import Structure
from clew.mapped import blocks_of, large_zeros, spooled

DAMPING = 0.4
"""An edge's weight is divided by its two degrees to this power."""
ROOT = 3
"""A hop's strength is this root of its weight, so that agreement counts for more."""
STRONGEST = 0.4
"""No hop is stronger, or agreement would buy a detour around a vertex that is a neighbour."""


def degree_weights(structure: Structure, types: Array, weights: Array) -> Array:
    """A degree sums the weights of one relation's facts between the vertex and one type.

    So a vertex that is a hub by one relation can still be a specific step by another.
    """
    facts, heads = structure.facts, structure.heads_within()
    by_step = edges_by_step(types[facts.tails], facts.relations, types[heads])
    degrees, damped = np.zeros(len(types), np.float32), large_zeros(len(heads), np.float32)
    for rows in by_step.values():
        # The facts of a weak relation make a hub as much as any others do.
        median = np.median(weights[rows].astype(np.float32, copy=False), overwrite_input=True)
        unit = min(float(median), 1)
        blocks = [rows[block] for block in blocks_of(len(rows))]
        for ends, own in product((facts.tails, heads), blocks):
            np.add.at(degrees, ends[own], weights[own].astype(np.float32) / unit)
        for own in blocks:
            first, second = (
                np.maximum(degrees[ends[own]], 1) ** DAMPING for ends in (facts.tails, heads)
            )
            damped[own] = np.maximum(weights[own].astype(np.float32) / first / second, LEAST_AMOUNT)
        for ends, own in product((facts.tails, heads), blocks):
            degrees[ends[own]] = 0
    return damped


def summed_weights(size: int, tails: Array, heads: Array, weights: Array, directed: bool) -> Array:
    """For each of the `Arcs` of these facts, the sum of the weights of all its facts."""
    matrix = sparse.csr_array((weights, (tails, heads)), (size, size))
    if directed:
        return np.asarray(matrix.data)
    back = transposed(matrix)
    blocks = row_blocks(matrix.indptr.astype(np.int64) + back.indptr)
    sums = ((rows_in(matrix, rows) + rows_in(back, rows)).data for rows in blocks)
    return spooled(sums, weights.dtype)


def hop_costs(weights: Array) -> Array:
    """Of the strength `STRONGEST` × (w / (1 + w)) ^ (1 / `ROOT`), whatever weights a user gave."""
    costs: Array = np.log1p(1 / weights.astype(np.float64)) / ROOT - np.log(STRONGEST)
    return costs


@dataclass(frozen=True)
class DegreeWeighted:
    """A hop is as strong as its degree weight."""

    arcs: Arcs
    weights: Array
    importance: Array
    """Of each vertex, up to 1. It is less for some in other kinds of source."""

    def spaces(self, route: Route) -> Iterator[Space]:
        """Where to search: a part of the graph if there is one, and then all of it."""
        if part := part_for(self.arcs, self.weights, route, self.importance, self.importance):
            costs = _costs(part.weights, self.importance[part.vertices])
            yield Space(part.arcs, [costs], part.vertices, part.is_cut)
        yield Space(self.arcs, [self._all_costs])

    @cached_property
    def _all_costs(self) -> Costs:
        return _costs(self.weights, self.importance)


def _costs(weights: Array, importance: Array) -> Costs:
    half = integer_costs(-np.log(np.maximum(importance, LEAST_AMOUNT)) / (2 * ROOT))
    return Costs(integer_costs(hop_costs(weights)), half, half)
