"""What lies near some concepts: Personalized PageRank, corrected for hubs."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.equivalence import Equivalence
from clew.analytics.matrices import top_k
from clew.analytics.network import Network
from clew.analytics.pagerank import Walk, adjacency, pagerank, push

#: With more arcs than this, only the seeds' neighbourhood is visited.
PUSH_FROM = 4_000_000
#: Added to each vertex's prominence, whose mean is 1, so that a leaf gains little by being one.
PROMINENCE_FLOOR = 2.0


class Nearest(NamedTuple):
    vertices: Array
    scores: Array
    visits: Array
    """Their Personalized PageRank."""
    error: float
    """A bound on the error of all vertices' visits together."""
    is_local: bool


class Proximity:
    """Ranks vertices by how often a walker from the seeds visits them.

    `importance` scales the arcs into each vertex: 0 closes it to the walker, though not as a seed.
    """

    def __init__(self, arcs: sparse.csr_array, importance: Array, *, correct_hubs: bool) -> None:
        arcs = arcs @ sparse.diags_array((importance > 0).astype(float))
        self._walk = Walk(arcs @ sparse.diags_array(importance))
        self._is_large = arcs.nnz > PUSH_FROM
        self._hub_factors = _hub_factors(arcs) if correct_hubs else np.ones(len(importance))

    def nearest(self, seeds: Mapping[int, float], wanted: Array, k: int, damping: float) -> Nearest:
        """The k best of the `wanted` vertices that the walker reaches."""
        vertices, visits, error = self._visits(seeds, damping)
        listed = wanted[vertices]
        vertices, visits = vertices[listed], visits[listed]
        scores = visits / self._hub_factors[vertices]
        best = top_k(scores, k)
        return Nearest(vertices[best], scores[best], visits[best], error, self._is_large)

    def _visits(self, seeds: Mapping[int, float], damping: float) -> tuple[Array, Array, float]:
        if self._is_large:
            local = push(self._walk, seeds, damping=damping)
            return local.vertices, local.values, local.error
        found = pagerank(self._walk, seeds, damping=damping)
        vertices = np.flatnonzero(found.values[0])
        return vertices, found.values[0][vertices], float(found.errors[0])


def _hub_factors(arcs: sparse.csr_array) -> Array:
    """How much a vertex is visited whatever the seeds; 1 for a vertex of average prominence."""
    incoming = arcs.sum(axis=0)
    prominence = incoming / incoming[incoming > 0].mean() if arcs.nnz else incoming
    return np.asarray((prominence + PROMINENCE_FLOOR) / (1 + PROMINENCE_FLOOR))


def walk_arcs(
    network: Network, equivalence: Equivalence, weights: Array, directed: bool, uses_auxiliary: bool
) -> sparse.csr_array:
    """The arcs between canonical vertices. `weights` has one for each fact of the network."""
    tails, heads, chosen = equivalence.canonical_facts()
    tails, heads, weights = tails[chosen], heads[chosen], weights[chosen]
    is_membership = network.is_auxiliary[tails] | network.is_auxiliary[heads]
    arcs = adjacency(tails, heads, weights * ~is_membership, size=network.size, directed=directed)
    if uses_auxiliary:
        # A category leads to its articles too.
        arcs += adjacency(tails, heads, weights * is_membership, size=network.size, directed=False)
    return arcs
