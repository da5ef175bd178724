"""Swanson's A-B-C model: the B that two topics share, and the C that A reaches only through B."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.matrices import binary, top_k

_LEAST_LINKS, MOST_MEETINGS = 150, 3_000_000
"""An open discovery goes through at least so many of a topic's closest concepts, and through
further ones until they have met others so many times."""
_RARELY = 0.02


class Indirect(NamedTuple):
    scores: Array
    links: Array
    """The B concepts."""
    shares: sparse.csc_array
    """B by C: what each B adds to each C."""
    truncated: bool
    """Whether there are further B."""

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
    ranked = top_k(closeness * (together < counts), len(counts))
    elsewhere = binary(units[~topic])
    meetings = np.cumsum((elsewhere.sum(axis=1) @ elsewhere)[ranked], dtype=np.float64)
    links = ranked[: max(_LEAST_LINKS, np.count_nonzero(meetings <= MOST_MEETINGS))]
    pairs = elsewhere[:, links].T @ elsewhere
    pairs = (pairs - pairs.multiply(nested[links])).tocoo()
    expected = counts[links[pairs.row]] * counts[pairs.col] / total
    strengths = _beyond_chance(pairs.data, expected)
    onward = sparse.csr_array((strengths * importance[links[pairs.row]], pairs.coords), pairs.shape)
    # A path counts as the geometric mean of its halves.
    shares = (sparse.diags_array(closeness[links]) @ onward).sqrt().tocsc()
    shares.eliminate_zeros()
    return Indirect(shares.sum(axis=0) * importance, links, shares, len(links) < len(ranked))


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
