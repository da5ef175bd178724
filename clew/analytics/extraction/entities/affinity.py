"""Which documents are about the same affair: those that have rare names in common."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_digest

from clew.analytics.arrays import Array, ranges

_MOST_DOCUMENTS = 40
"""A name that occurs in more says nothing about any two of them."""
_LEAST_SHARE, _ENOUGH = 0.05, 8
"""Of the rare names of the shorter document. Two long ones share a few by chance."""

Hashes = bytes
"""Some texts, as eight bytes for each."""


def hash_of(text: str) -> Hashes:
    return xxh3_64_digest(text.encode())


def hashes_of(texts: Iterable[str]) -> Hashes:
    return b"".join(map(xxh3_64_digest, map(str.encode, set(texts))))


def split_hashes(hashes: Hashes) -> set[Hashes]:
    return {hashes[start : start + 8] for start in range(0, len(hashes), 8)}


def joined_hashes(parts: Sequence[Hashes]) -> tuple[Array, Array]:
    """All of them as numbers, and the part that each is from."""
    owners = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) // 8 for part in parts])
    return np.frombuffer(b"".join(parts), np.uint64), owners


class Affinity:
    def __init__(self, names: Sequence[Hashes]) -> None:
        """`names` go by document."""
        hashes, documents = joined_hashes(names)
        order = np.argsort(hashes, kind="stable")
        self._names, firsts, counts = np.unique(
            hashes[order], return_index=True, return_counts=True
        )
        self._holders, self._firsts = documents[order], firsts
        """The documents of each name, and where those of each start."""
        self._counts = np.where(counts <= _MOST_DOCUMENTS, counts, 0)
        own = np.empty(len(order), np.int32)
        own[order] = np.repeat(np.arange(len(counts)), counts)
        is_rare = self._counts[own] > 0
        self._own, sizes = own[is_rare], np.bincount(documents[is_rare], minlength=len(names))
        """The rare names of each document, and how many it has."""
        self._sizes: list[int] = sizes.tolist()
        self._ends: list[int] = np.cumsum(sizes).tolist()
        self._shared = lru_cache(1 << 14)(self._count_shared)
        self._holders_of = lru_cache(16)(self._find_holders)

    def between(self, document: int, others: Set[int], apart_from: str = "") -> int:
        """The most names that it shares with one of the others, or 0 if those are too few."""
        shared = self._shared(document)
        candidates = shared.keys() & others
        return max((self._score(document, other, apart_from) for other in candidates), default=0)

    def related_to(self, document: int, among: Set[int], apart_from: str) -> list[int]:
        others = sorted(self._shared(document).keys() & among)
        return [other for other in others if self._score(document, other, apart_from)]

    def digests(self) -> Array:
        """For each document, a number that changes with its rare names."""
        sums = np.append(np.uint64(0), np.cumsum(self._names[self._own]))
        return np.diff(sums[[0, *self._ends]])

    def _score(self, document: int, other: int, apart_from: str) -> int:
        holders = self._holders_of(apart_from)
        count = self._shared(document)[other] - (document in holders and other in holders)
        least = _LEAST_SHARE * min(self._sizes[document], self._sizes[other])
        return count if count >= min(least, _ENOUGH) else 0

    def _count_shared(self, document: int) -> Counter[int]:
        end = self._ends[document]
        shared = Counter(self._with_any(self._own[end - self._sizes[document] : end]))
        del shared[document]
        return shared

    def _find_holders(self, name: str) -> set[int]:
        wanted, _ = joined_hashes([hash_of(name)])
        found = np.searchsorted(self._names[:-1], wanted)
        return set(self._with_any(found[self._names[found] == wanted]))

    def _with_any(self, names: Array) -> list[int]:
        positions = ranges(self._firsts[names], self._counts[names])
        documents: list[int] = self._holders[positions].tolist()
        return documents
