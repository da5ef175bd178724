"""How a wiki's reader picks links: by their position on the page and by what the texts share."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.kernels import spread
from clew.analytics.chains.texts import fact_cosines, goal_cosines
from clew.analytics.matrices import row_blocks, stacked, top_k, transposed
from clew.analytics.structure import Structure
from clew.analytics.text import TextSpace
from clew.compiled import fastmath_kernel
from clew.mapped import blocks_of, spooled

CONTEXTS = {"prose": 1.0, "infobox": 0.6, "list": 0.4, "table": 0.2, "reference": 0.02}
"""A link's weight by where it occurs."""

ROLES = {"": 1.0, "date": 0.02, "list": 0.05, "disambiguation": 0.01}
"""A page's weight by its role. Such pages join everything and explain nothing."""

# `python -m benchmarks.fit chains` fits the exponents here and in `_relevance`.
RANK, SHARED_TEXT, CHOICE = -0.95, 0.4, 0.15
LEAST_COSINE, LEAST_LINKED, LEAST_LEADING, LEAST_REACHED = 0.005, 3e-5, 2e-5, 1e-4
"""Added to each factor, so that none rules a page out."""
_GOAL = 3.0
"""The goal's relevance, as a multiple of that of the next most relevant page."""
_FOLLOWED = 1_000
"""Links are followed from this many pages: those most like the goal, or nearest to it."""


def link_weights(structure: Structure, words: TextSpace) -> Array:
    facts = structure.facts
    by_context = np.array(list(CONTEXTS.values()), np.float32)

    def of_block(own: slice) -> Array:
        cosines = fact_cosines(words, facts.tails[own], facts.heads[own])
        weights: Array = (cosines + LEAST_COSINE) ** SHARED_TEXT
        weights *= (np.nan_to_num(facts.columns["rank"][own], nan=10).clip(min=0) + 2) ** RANK
        weights *= by_context[np.nan_to_num(facts.columns["context"][own]).astype(np.uint8)]
        return weights

    # The work is bound by the latency of memory, so a second core nearly halves the time.
    with ThreadPoolExecutor(2) as pool:
        return spooled(pool.map(of_block, blocks_of(len(facts))), np.float32)


class Transitions(NamedTuple):
    """Each link's share of its page's attention, as CSR arrays. numba indexes unsigned fastest."""

    offsets: Array
    heads: Array
    shares: Array

    @classmethod
    def of(cls, links: sparse.csr_array) -> Self:
        return cls(links.indptr.astype(np.uint32), links.indices.view(np.uint32), links.data)

    def add_step(self, pages: Array, amounts: Array, received: Array) -> None:
        spread(self.offsets, self.heads, self.shares, pages, amounts, received)

    def two_steps(self, goals: Sequence[int]) -> Array:
        received = np.zeros(len(self.offsets) - 1, np.float32)
        self.add_step(np.array(goals), np.ones(len(goals), np.float32), received)
        nearest = np.sort(top_k(received, _FOLLOWED))
        self.add_step(nearest, received[nearest], received)
        return received


class LinkModel(NamedTuple):
    forwards: Transitions
    backwards: Transitions
    importance: Array
    """Each page's weight by its role."""
    prior: Array
    """The same, and higher for a page with many links."""

    @classmethod
    def of(cls, structure: Structure, fact_weights: Array) -> Self:
        facts, size = structure.facts, len(structure.concepts)
        is_link = facts.of_type("LINKS_TO") & (facts.heads < size)
        offsets = np.searchsorted(facts.tails, np.arange(size + 1, dtype=np.int32))

        def of_pages(pages: slice) -> sparse.csr_array:
            own = np.arange(offsets[pages.start], offsets[pages.stop])
            own, count = own[is_link[own]], pages.stop - pages.start
            tails, shares = facts.tails[own] - pages.start, np.sqrt(fact_weights[own])
            shares /= np.bincount(tails, shares, count).astype(np.float32)[tails]
            return sparse.csr_array((shares, (tails, facts.heads[own])), (count, size))

        links = stacked(map(of_pages, row_blocks(offsets)), np.float32)
        importance = np.array(list(ROLES.values()), np.float32)[structure.concepts.columns["role"]]
        prior = importance * (np.diff(links.indptr) + 1).astype(np.float32) ** CHOICE
        return cls(Transitions.of(links), Transitions.of(transposed(links)), importance, prior)

    def relevance(self, words: TextSpace, goals: Sequence[int]) -> Array:
        """A page is relevant if it is like the goal, links to pages that are, leads to the goal
        within two links, or is reached from it within two."""
        if not goals:
            return self.importance.copy()
        alike, links_alike, leading, reached = self.features(words, goals)
        scores = _relevance(self.prior, alike, links_alike, leading, reached)
        scores /= scores.max()
        scores[list(goals)] = _GOAL
        return scores

    def features(self, words: TextSpace, goals: Sequence[int]) -> tuple[Array, Array, Array, Array]:
        """Those four for each page."""
        alike = goal_cosines(words, goals)
        most_alike = np.sort(top_k(alike, _FOLLOWED))
        links_alike = np.zeros_like(alike)
        self.backwards.add_step(most_alike, alike[most_alike] ** 2, links_alike)
        return alike, links_alike, self.backwards.two_steps(goals), self.forwards.two_steps(goals)


@fastmath_kernel
def _relevance(
    prior: Array, alike: Array, links_alike: Array, leading: Array, reached: Array
) -> Array:
    """The exponents 2, 3/4, 1/4 and 1/4 need only square roots, which vectorise."""
    for page in range(len(prior)):
        near = (leading[page] + np.float32(LEAST_LEADING)) * (
            reached[page] + np.float32(LEAST_REACHED)
        )
        around = links_alike[page] + np.float32(LEAST_LINKED)
        own = alike[page] + np.float32(LEAST_COSINE)
        alike[page] = prior[page] * own * own * np.sqrt(around * np.sqrt(around * near))
    return alike
