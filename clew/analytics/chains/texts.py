"""How alike the texts of concepts are: along each fact, and to a goal."""

from collections.abc import Sequence

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.text import TextSpace
from clew.compiled import fastmath_kernel

_POSTINGS_PER_GOAL = 250_000
"""A goal's weightiest terms are followed up to this many uses. Common terms say little."""


def fact_cosines(words: TextSpace, tails: Array, heads: Array) -> Array:
    """The cosine of each fact's two texts; 0 for a head in another source. Fastest by tail."""
    vectors = words.vectors
    return _cosines(tails, heads, vectors.indptr, vectors.indices, vectors.data, vectors.shape[1])


def goal_cosines(words: TextSpace, goals: Sequence[int]) -> Array:
    """The cosine of each concept's text with the goals' texts, summed; 0 for the goals."""
    vectors, postings = words.vectors, words.postings
    totals = np.zeros(vectors.shape[0], np.float32)
    for goal in goals:
        row = slice(vectors.indptr[goal], vectors.indptr[goal + 1])
        terms, weights = vectors.indices[row], vectors.data[row]
        uses = postings.indptr[terms + 1] - postings.indptr[terms]
        order = np.argsort(np.sqrt(uses) / weights, kind="stable")
        kept = order[: np.searchsorted(np.cumsum(uses[order]), _POSTINGS_PER_GOAL) + 1]
        _add_postings(
            terms[kept], weights[kept], postings.indptr, postings.indices, postings.data, totals
        )
    totals[list(goals)] = 0
    return totals


@fastmath_kernel
def _cosines(
    tails: Array, heads: Array, offsets: Array, terms: Array, weights: Array, width: int
) -> Array:
    cosines = np.zeros(len(tails), np.float32)
    dense = np.zeros(width, np.float32)
    current = -1
    for fact in range(len(tails)):
        if tails[fact] != current:
            if current >= 0:
                for index in range(offsets[current], offsets[current + 1]):
                    dense[terms[index]] = 0
            current = tails[fact]
            for index in range(offsets[current], offsets[current + 1]):
                dense[terms[index]] = weights[index]
        head = heads[fact]
        if head < len(offsets) - 1:
            total = np.float32(0)
            for entry in range(np.uint64(offsets[head]), np.uint64(offsets[head + 1])):
                total += dense[np.uint32(terms[entry])] * weights[entry]
            cosines[fact] = total
    return cosines


@fastmath_kernel
def _add_postings(
    terms: Array, weights: Array, offsets: Array, texts: Array, values: Array, totals: Array
) -> None:
    for index in range(len(terms)):
        term, weight = terms[index], weights[index]
        for entry in range(np.uint64(offsets[term]), np.uint64(offsets[term + 1])):
            totals[np.uint32(texts[entry])] += weight * values[entry]
