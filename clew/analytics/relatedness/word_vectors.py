"""Dense vectors for a source's words, and through them for its texts."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.relatedness.measure import Vector
from clew.analytics.text import TextSpace

_CENTRE_TEXTS = 2_000
_TEXTS_OF_RARE_WORD = 20


def unit(vectors: Array) -> Array:
    """Length 1 along the last axis. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.ascontiguousarray(vectors / np.where(lengths > 0, lengths, 1))


@dataclass(frozen=True)
class WordVectors:
    space: TextSpace
    rows: Array
    """Each term's row of `vectors`; -1 for a term that is too rare to have one."""
    vectors: Array
    centre: Array
    """What all texts have in common, and so says nothing about any."""

    @classmethod
    def centred(cls, space: TextSpace, rows: Array, vectors: Array) -> Self:
        plain = cls(space, rows, vectors, np.zeros(vectors.shape[1], np.float32))
        filled = np.flatnonzero(np.diff(space.vectors.indptr))
        sample = plain.of_texts(filled[:: 1 + len(filled) // _CENTRE_TEXTS])
        # The 1 keeps a lone text from cancelling itself.
        return replace(plain, centre=sample.sum(axis=0) / (len(sample) + 1))

    def of_texts(self, texts: Array) -> Array:
        """One row for each of the space's texts: the sum of its words, weighted by TF-IDF."""
        sums = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        for place, text in enumerate(texts):
            terms, weights = Vector.row(self.space.vectors, text)
            rows = self.rows[terms]
            sums[place] = weights[rows >= 0] @ self.vectors[rows[rows >= 0]]
        return unit(unit(sums) - self.centre * sums.any(axis=1, keepdims=True))

    def of_terms(self, terms: list[int]) -> Array:
        """The sum of the terms' vectors, weighted by rarity. The term -1 is left out."""
        total = np.zeros(self.vectors.shape[1], np.float32)
        known, counts = np.unique([term for term in terms if term >= 0], return_counts=True)
        for term, count in zip(known.tolist(), counts.tolist(), strict=True):
            total += count * (1 + self.space.idf[term]) * self._of_term(term)
        return unit(total)

    def _of_term(self, term: int) -> Array:
        """A rare word takes its meaning from the texts that use it."""
        if self.rows[term] >= 0:
            return np.asarray(self.vectors[self.rows[term]])
        texts = Vector.row(self.space.postings, term).top(_TEXTS_OF_RARE_WORD)
        return unit(texts.weights @ self.of_texts(texts.places))
