"""The proximity kernels (Yan ch. 4): a concept gains weight from the related ones beside it."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.profiles.entries import FROM_WIKI, Entries

KERNELS = {
    "content": ("articles",),
    "category": ("categories",),
    "hybrid": ("articles", "categories"),
}
"""The vectors that each kernel compares."""


def proximity(*similarities: Array) -> Array:
    """Eq. 4.20 and 4.21 from one matrix of similarities, and Eq. 4.22 from two.

    The product of two is not symmetric, so it is averaged with its transpose.
    """
    if len(similarities) == 2:
        product = proximity(similarities[0]) @ proximity(similarities[1])
        return proximity(product + product.T)
    matrix = similarities[0].copy()
    np.fill_diagonal(matrix, 0)
    matrix /= matrix.max(initial=0) or 1
    np.fill_diagonal(matrix, 1)
    return matrix


class TypeTask(NamedTuple):
    """All that the reducer of one semantic type needs, so that it can run on any machine."""

    entries: Entries
    """In order of profile."""
    rows: Array
    """For each entry, its row in the vectors."""
    vectors: list[sparse.csr_array]


def enriched(
    entries: Entries,
    concepts: Array,
    vectors: list[sparse.csr_array],
    executor: Executor | None = None,
) -> Entries:
    """Figure 4.17: the weights of each type in each profile, times their proximity matrix.

    Each of `vectors` has a row of length 1, or an empty one, for each of the sorted `concepts`.
    """
    tasks = _map(entries, concepts, vectors)
    parts = (executor.map if executor else map)(_reduce, tasks)
    result = Entries.joined(entries.where(np.empty(0, int)), *parts)
    return result.where(result.weights > 0)


def _map(entries: Entries, concepts: Array, vectors: list[sparse.csr_array]) -> Iterator[TypeTask]:
    """The wiki's concepts join every type of their profile with a weight of 0 (4.3.2)."""
    is_added = entries.types == FROM_WIKI
    entries = entries._replace(weights=np.where(is_added, 0, entries.weights))
    for semantic_type in np.unique(entries.types[~is_added]):
        is_own = entries.types == semantic_type
        part = entries.where(
            is_own | is_added & np.isin(entries.profiles, entries.profiles[is_own])
        )
        part = part.where(np.argsort(part.profiles, kind="stable"))
        needed, rows = np.unique(np.searchsorted(concepts, part.concepts), return_inverse=True)
        yield TypeTask(part, rows, [matrix[needed] for matrix in vectors])


def _reduce(task: TypeTask) -> Entries:
    entries, rows, vectors = task
    similarities = [matrix @ matrix.T for matrix in vectors]
    weights = entries.weights.copy()
    for span in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(entries.profiles)) + 1):
        blocks = (matrix[rows[span]].toarray()[:, rows[span]] for matrix in similarities)
        weights[span] = weights[span] @ proximity(*blocks)
    return entries._replace(weights=weights)
