"""Where each word stands in the texts. Stop words take no place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.text import TextSpace


@dataclass(frozen=True)
class Concordance:
    places: Array
    """Places in all texts laid end to end, by term and then in order."""
    bounds: Array
    """Term t stands at `places[bounds[t]:bounds[t + 1]]`."""
    starts: Array
    """The first place of each text, and the end of the last."""

    @classmethod
    def build(cls, texts: Iterable[str], space: TextSpace) -> Self:
        """`texts` are the space's own, in its order. Its terms are the ones used here."""
        from clew.analytics.relatedness.kernels import invert
        from clew.analytics.text.scanner import Scanner, Tokens

        scanner = Scanner(space.analyzer)
        tokens = Tokens.join(scanner.read(texts))
        # Half the range, so that adding a window's width cannot overflow.
        place_type = np.int32 if len(tokens.stems) < 2**30 else np.int64
        places = np.empty(len(tokens.stems), place_type)
        terms = space.vocabulary.find(scanner.stems())
        bounds = invert(tokens.stems, terms, len(space.vocabulary), places)
        return cls(places[: bounds[-1]], bounds, tokens.offsets.astype(place_type))

    @property
    def size(self) -> int:
        return int(self.starts[-1])

    def find(self, terms: Sequence[int], slack: int = 0) -> Array:
        """Where the terms start to follow each other, with at most `slack` other words between."""
        if not terms or min(terms) < 0:
            return self.places[:0]
        first = last = self._of(terms[0])
        for done, term in enumerate(terms[1:], 1):
            places = self._of(term)
            following = np.searchsorted(places, last, side="right")
            exists = following < len(places)
            first, last = first[exists], places[following[exists]]
            near = last - first <= done + slack
            first, last = first[near], last[near]
        return first if len(terms) == 1 else first[last < self.starts[self.texts_at(first) + 1]]

    def texts_at(self, places: Array) -> Array:
        return np.searchsorted(self.starts, places, side="right") - 1

    def count_in(self, texts: Array, places: Array) -> Array:
        """How many of the sorted places lie in each of the texts."""
        ends = np.searchsorted(places, self.starts[texts + 1])
        return np.asarray(ends - np.searchsorted(places, self.starts[texts]))

    def count_near(self, places: Array, others: Array, reach: int) -> int:
        """How many pairs of the two share a text and lie at most `reach` apart."""
        few, many = sorted((places, others), key=len)
        texts = self.texts_at(few)
        low = np.maximum(few - reach, self.starts[texts])
        high = np.minimum(few + reach + 1, self.starts[texts + 1])
        return int((np.searchsorted(many, high) - np.searchsorted(many, low)).sum())

    def chance_of_near(self, reach: int) -> float:
        """The share of all pairs of places that `count_near` would count."""
        lengths = np.diff(self.starts).astype(np.float64)
        spans = np.minimum(reach, lengths)
        return float(spans @ (2 * lengths - spans - 1)) / max(self.size, 1) ** 2

    def _of(self, term: int) -> Array:
        return self.places[self.bounds[term] : self.bounds[term + 1]]
