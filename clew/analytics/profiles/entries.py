"""Many profiles as one table, and the profiles of a corpus's terms."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.corpus import Corpus
from clew.analytics.matrices import rows_of

FROM_WIKI = -1
"""The type of a concept that the wiki adds."""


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
        groups = self.profiles * (self.types.max(initial=0) + np.int64(2)) + self.types
        order = np.lexsort((-self.weights * factors, groups))
        ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        return self.where(order[(ranks < most) | np.isin(self.concepts[order], kept)])

    def merged(self) -> "Entries":
        """Each concept once in a profile, with its highest weight."""
        order = np.argsort(-self.weights, kind="stable")
        pairs = self.profiles * (self.concepts.max(initial=0) + np.int64(1)) + self.concepts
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
