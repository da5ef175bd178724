"""The positions of each term in the texts. Stop words are not counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clew.analytics.arrays import Array


@dataclass(frozen=True)
class Concordance:
    positions: Array
    """Positions in all texts laid end to end, by term and then in order."""
    bounds: Array
    """Term t occurs at `positions[bounds[t]:bounds[t + 1]]`."""
    starts: Array
    """The first position of each text, and the end of the last."""

    @property
    def size(self) -> int:
        return int(self.starts[-1])

    def find(self, terms: Sequence[int], slack: int = 0) -> Array:
        """Where the terms start to follow each other, with at most `slack` other words between."""
        if not terms or min(terms) < 0:
            return self.positions[:0]
        first = last = self._of(terms[0])
        for done, term in enumerate(terms[1:], 1):
            positions = self._of(term)
            following = np.searchsorted(positions, last, side="right")
            exists = following < len(positions)
            first, last = first[exists], positions[following[exists]]
            near = last - first <= done + slack
            first, last = first[near], last[near]
        return first if len(terms) == 1 else first[last < self.starts[self.texts_at(first) + 1]]

    def texts_at(self, positions: Array) -> Array:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def count_in(self, texts: Array, positions: Array) -> Array:
        """How many of the sorted positions lie in each of the texts."""
        ends = np.searchsorted(positions, self.starts[texts + 1])
        return np.asarray(ends - np.searchsorted(positions, self.starts[texts]))

    def count_near(self, positions: Array, others: Array, reach: int) -> int:
        """How many pairs of the two share a text and lie at most `reach` apart."""
        few, many = sorted((positions, others), key=len)
        texts = self.texts_at(few)
        low = np.maximum(few - reach, self.starts[texts])
        high = np.minimum(few + reach + 1, self.starts[texts + 1])
        return int((np.searchsorted(many, high) - np.searchsorted(many, low)).sum())

    def chance_of_near(self, reach: int) -> float:
        """The share of all pairs of positions that `count_near` would count."""
        lengths = np.diff(self.starts).astype(np.float64)
        spans = np.minimum(reach, lengths)
        return float(spans @ (2 * lengths - spans - 1)) / max(self.size, 1) ** 2

    def _of(self, term: int) -> Array:
        return self.positions[self.bounds[term] : self.bounds[term + 1]]
