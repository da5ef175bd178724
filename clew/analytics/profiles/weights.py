"""Many profiles as one table, and their weights.

A term's weight comes from shared sentences (Yan ch. 3). Under a proximity kernel (ch. 4), a concept
gains weight from the related ones beside it.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array, ranks_in_groups
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import rows_of
from clew.analytics.pair_codes import pair_codes

FROM_WIKI = -1
"""The type of a concept that the wiki adds."""

KERNELS = {
    "content": ("articles",),
    "category": ("categories",),
    "hybrid": ("articles", "categories"),
}
"""The vectors that each kernel compares."""


class Entries(NamedTuple):
    """A row for each concept of each profile, once for each of its semantic types."""

    profiles: Array
    types: Array
    concepts: Array
    weights: Array

    @classmethod
    def joined(cls, *parts: "Entries") -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Array) -> "Entries":
        return Entries(*(column[chosen] for column in self))

    def top(self, most: int, kept: Array, factors: Array) -> "Entries":
        """The best of each type in each profile, by weight times factor, and all of `kept`."""
        groups = pair_codes(self.profiles, self.types)
        order = np.lexsort((-self.weights * factors, groups))
        ranks = ranks_in_groups(groups[order])
        return self.where(order[(ranks < most) | np.isin(self.concepts[order], kept)])

    def merged(self) -> "Entries":
        """Each concept once in a profile, with its highest weight."""
        order = np.argsort(-self.weights, kind="stable")
        pairs = pair_codes(self.profiles, self.concepts)
        return self.where(order[np.unique(pairs[order], return_index=True)[1]])


def term_profiles(corpus: Corpus, shared: sparse.csr_array) -> sparse.csr_array:
    """Eq. 3.1 to 3.3 for every term, from the counts of sentences that two terms share.

    A column is a pair of a type and a term, in the order in which `corpus.types` holds them.
    """
    terms = corpus.types.indices
    rarity = np.log(corpus.mentions.shape[0] / np.maximum(corpus.frequencies, 1))
    profiles = shared[:, terms].astype(np.float32)
    profiles.data *= rarity[terms][profiles.indices]
    profiles.eliminate_zeros()
    profiles.sort_indices()
    types = rows_of(corpus.types)[profiles.indices]
    is_first = (np.diff(types, prepend=-1) != 0) | (np.diff(rows_of(profiles), prepend=-1) != 0)
    highest = np.maximum.reduceat(profiles.data, np.flatnonzero(is_first))
    profiles.data /= highest[np.cumsum(is_first) - 1]
    return profiles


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
