"""Groups of vertices that belong together, by the Louvain method (Blondel et al. 2008)."""

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import matrix_of
from clew.compiled import kernel

_MOST_SWEEPS = 30
_SEED = 0


def communities(weights: sparse.csr_array) -> Array:
    """A group's number for each vertex of a symmetric matrix. Equal input gives equal groups."""
    random = np.random.default_rng(_SEED)
    groups, level = np.arange(weights.shape[0]), weights.astype(np.float64)
    while level.nnz:
        size = level.shape[0]
        offsets, heads = level.indptr.astype(np.int64), level.indices.astype(np.int64)
        moved = _moved(offsets, heads, level.data, level.sum(axis=1), random.permutation(size))
        used, merged = np.unique(moved, return_inverse=True)
        if len(used) == size:
            break
        into = matrix_of(merged[:, None], len(used))
        groups, level = merged[groups], (into.T @ level @ into).tocsr()
    return groups


@kernel
def _moved(offsets: Array, heads: Array, weights: Array, strengths: Array, order: Array) -> Array:
    """Each vertex starts alone, and moves to the neighbouring group that raises modularity most."""
    groups, volumes, total = np.arange(len(order)), strengths.copy(), strengths.sum()
    ties = np.zeros(len(order))
    for _ in range(_MOST_SWEEPS):
        moves = 0
        for vertex in order:
            arcs, own = range(offsets[vertex], offsets[vertex + 1]), groups[vertex]
            for arc in arcs:
                if heads[arc] != vertex:
                    ties[groups[heads[arc]]] += weights[arc]
            volumes[own] -= strengths[vertex]
            share, best = strengths[vertex] / total, own
            for arc in arcs:
                other = groups[heads[arc]]
                if ties[other] - share * volumes[other] > ties[best] - share * volumes[best]:
                    best = other
            for arc in arcs:
                ties[groups[heads[arc]]] = 0
            volumes[best] += strengths[vertex]
            groups[vertex] = best
            moves += best != own
        if moves == 0:
            break
    return groups
