"""The shape that all methods share, and the cosine that most of them rest on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import top_k, unit_rows


class Topic(NamedTuple):
    text: str
    concepts: tuple[int, ...] = ()
    """The concepts that the text names: none for free text, several for an ambiguous name."""

    @property
    def concept(self) -> int | None:
        return self.concepts[0] if len(self.concepts) == 1 else None


class Vector(NamedTuple):
    """A sparse vector. Most run over the concepts of a source."""

    indices: Array
    """Sorted."""
    weights: Array

    @classmethod
    def of(cls, indices: Sequence[int] | Array, weights: Sequence[float] | Array) -> Self:
        return cls(np.asarray(indices, np.int32), np.asarray(weights, np.float32))

    @classmethod
    def row(cls, matrix: sparse.csr_array, row: int) -> Self:
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        return cls(matrix.indices[span], matrix.data[span])

    @classmethod
    def sum(cls, vectors: Sequence["Vector"]) -> Self:
        indices, weights = map(np.concatenate, zip(EMPTY, *vectors, strict=True))
        distinct, which = np.unique(indices, return_inverse=True)
        return cls.of(distinct, np.bincount(which, weights))

    def where(self, chosen: Array) -> "Vector":
        return Vector(self.indices[chosen], self.weights[chosen])

    def scaled(self, factor: float) -> "Vector":
        return Vector(self.indices, self.weights * np.float32(factor))

    def unit(self) -> "Vector":
        return self.scaled(1 / (float(np.linalg.norm(self.weights)) or 1))

    def times(self, other: "Vector") -> "Vector":
        """The products whose sum is the dot product."""
        indices, mine, theirs = np.intersect1d(
            self.indices, other.indices, assume_unique=True, return_indices=True
        )
        return Vector(indices, self.weights[mine] * other.weights[theirs])

    def top(self, k: int) -> "Vector":
        """The k highest positive weights."""
        return self.where(np.sort(top_k(self.weights, k)))

    def ranked(self) -> list[tuple[int, float]]:
        """Indices and weights, highest first."""
        entries = zip(self.indices.tolist(), self.weights.tolist(), strict=True)
        return sorted(entries, key=lambda entry: -entry[1])


EMPTY = Vector.of([], [])


class Measure(ABC):
    @abstractmethod
    def knows(self, topic: Topic) -> bool: ...

    @abstractmethod
    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        """Each of `left` against each of `right`, from 0 to 1. An unknown topic scores 0."""

    @abstractmethod
    def explain(self, a: Topic, b: Topic) -> Vector:
        """How much each concept has to do with the score."""


class VectorMeasure(Measure):
    """The cosine of two vectors."""

    width: int

    @abstractmethod
    def vector(self, topic: Topic) -> Vector: ...

    def vectors(self, topics: Sequence[Topic]) -> sparse.csr_array:
        """One row of length 1 for each topic; keep them to score the same topics again."""
        return stack([self.vector(topic) for topic in topics], self.width)

    def scores(self, left: Sequence[Topic], right: Sequence[Topic]) -> Array:
        return cosines(self.vectors(left), self.vectors(right))

    def explain(self, a: Topic, b: Topic) -> Vector:
        return self.vector(a).unit().times(self.vector(b).unit())


def stack(vectors: Sequence[Vector], width: int) -> sparse.csr_array:
    """The vectors as rows of length 1."""
    return unit_rows(as_rows(vectors, width))


def as_rows(vectors: Sequence[Vector], width: int) -> sparse.csr_array:
    indices, weights = map(np.concatenate, zip(EMPTY, *vectors, strict=True))
    offsets = np.cumsum([0, *(len(vector.indices) for vector in vectors)])
    return sparse.csr_array((weights, indices, offsets), shape=(len(vectors), width))


def cosines(left: sparse.csr_array, right: sparse.csr_array) -> Array:
    """Each row against each row; all have length 1 or are empty."""
    products: Array = np.minimum((left @ right.T).toarray(), 1)
    return products
