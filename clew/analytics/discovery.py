"""Swanson's A-B-C model: the B that two topics share, and the C that A reaches only through B."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import binary, top_k

_LINKS = 150
"""How many of a topic's closest concepts an open discovery goes through."""
_RARELY = 0.02


class Indirect(NamedTuple):
    scores: Array
    links: Array
    """The B concepts."""
    shares: sparse.csc_array
    """B by C: what each B adds to each C."""

    def through(self, concept: int) -> tuple[Array, Array]:
        """The B concepts that lead to a C, the strongest first, and what each adds."""
        cells = slice(self.shares.indptr[concept], self.shares.indptr[concept + 1])
        order = np.argsort(-self.shares.data[cells], kind="stable")
        return self.links[self.shares.indices[cells][order]], self.shares.data[cells][order]


def rarity(counts: Array, total: int) -> Array:
    """Inverse document frequency, from above 0 to 1."""
    found: Array = np.log1p(total / np.maximum(counts, 1)) / np.log1p(max(total, 1))
    return found


def linking_scores(first: Array, second: Array, importance: Array) -> Array:
    """From how often each concept meets either topic. The weaker side counts most."""
    harmonic_mean = 2 * first * second / np.maximum(first + second, 1)
    scores: Array = np.log1p(harmonic_mean) * importance
    return scores


def summed_profiles(first: Array, second: Array, types: Array) -> Array:
    """Srinivasan's closed discovery: each side's weights, scaled to at most 1 within a type."""
    total = np.zeros(len(types))
    for weights in (first, second):
        highest = np.zeros(types.max(initial=0) + 1)
        np.maximum.at(highest, types, weights)
        total += weights / np.where(highest > 0, highest, 1)[types]
    return total * (first > 0) * (second > 0)


def without_narrower(names: Iterable[str]) -> Iterator[bool]:
    """For names in order of rank, whether each is new: "red wine" after "wine" is not."""
    seen: set[str] = set()
    for name in names:
        words = name.split()
        ends = (" ".join(words[start:]).removesuffix("s") for start in range(1, len(words)))
        yield not (name.islower() and seen.intersection(ends))
        seen.add(name.removesuffix("s"))


def indirect(
    closeness: Array, links: Array, onward: sparse.csr_array, importance: Array
) -> Indirect:
    """`onward` has a row for each of `links`. A path counts as the geometric mean of its halves."""
    shares = (sparse.diags_array(closeness[links]) @ onward).sqrt().tocsc()
    shares.eliminate_zeros()
    return Indirect(shares.sum(axis=0) * importance, links, shares)


def closest(closeness: Array) -> Array:
    return top_k(closeness, _LINKS)


def step_matrix(
    offsets: Array, heads: Array, weights: Array, importance: Array
) -> sparse.csr_array:
    """Each arc's weight, as a share of the geometric mean of all that its two ends have."""
    cells = weights, heads.astype(np.int64), offsets.astype(np.int64)
    steps = sparse.csr_array(cells, shape=(len(importance), len(importance)))
    # Two concepts meet whichever way their fact points.
    steps = steps + steps.T
    scale = np.maximum(steps.sum(axis=0), 1e-12) ** -0.5
    return sparse.diags_array(scale) @ steps @ sparse.diags_array(scale * importance)


def indirect_in_graph(
    steps: sparse.csr_array, closeness: Array, is_open: Array, wanted: Array
) -> Indirect:
    """`closeness` is A's row of `steps`. B must be open, and C wanted."""
    links = closest(closeness * is_open)
    # Squared, so that one strong path outweighs a few weak ones.
    return indirect(closeness**2, links, steps[links].power(2), wanted)


def indirect_in_text(
    units: sparse.csr_array, topic: Array, importance: Array, nested: sparse.csr_array
) -> Indirect:
    """`units` holds sentences or documents by terms, and `topic` marks those of A.

    `nested` marks the pairs of terms that meet only because one is part of the other.
    """
    counts, total = units.sum(axis=0), units.shape[0]
    together = topic.astype(np.float32) @ units
    closeness = _beyond_chance(together, topic.sum() * counts / total) * importance
    # A link must also occur away from A, or it leads nowhere new.
    links = closest(closeness * (together < counts))
    elsewhere = binary(units[~topic])
    pairs = elsewhere[:, links].T @ elsewhere
    pairs = (pairs - pairs.multiply(nested[links])).tocoo()
    expected = counts[links[pairs.row]] * counts[pairs.col] / total
    strengths = _beyond_chance(pairs.data, expected)
    onward = sparse.csr_array((strengths * importance[links[pairs.row]], pairs.coords), pairs.shape)
    return indirect(closeness, links, onward, importance)


def _beyond_chance(count: Array, expected: Array) -> Array:
    """Grows with the evidence and with the surprise; near 0 for what chance explains."""
    surprise = np.log1p((count / (expected + 1)) ** 2)
    strengths: Array = np.log1p(count) * surprise
    return strengths


def novelty(direct: Array, counts: Array, topic_count: int) -> Array:
    """1 for what never meets the topic, less for what rarely does, and 0 for the rest."""
    is_rare = direct <= np.maximum(_RARELY * np.minimum(counts, topic_count), 1)
    found: Array = (is_rare & (direct < counts)) / (1 + direct) ** 0.5
    return found
