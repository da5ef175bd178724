"""The types of a source's concepts, and the supertypes of those."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from clew.analytics.arrays import Array

MOST_SUPERTYPES = 200

TailsAndHeads = tuple[Array, Array]
"""Tails in rising order, and their heads."""


class Hierarchy:
    def __init__(
        self,
        memberships: Sequence[TailsAndHeads],
        upward: TailsAndHeads,
        is_type: Array,
        degrees: Array,
        levels: int = MOST_SUPERTYPES,
    ) -> None:
        """`memberships` lead from a concept to its types, and `upward` from a type to others."""
        self._memberships, self._upward, self._is_type = memberships, upward, is_type
        self._degrees, self._levels = degrees, levels
        self.supertypes = cache(self._supertypes)

    def types(self, concept: int) -> list[int]:
        """The most used first."""
        found = {head for pairs in self._memberships for head in self._heads(pairs, concept)}
        return sorted(found, key=lambda head: (-self._degrees[head], head))

    def _supertypes(self, type_: int) -> list[int]:
        """The type itself comes first."""
        found, level = [type_], [type_]
        for _ in range(self._levels):
            above = {head for below in level for head in self._heads(self._upward, below)}
            level = sorted(above - set(found))
            found += level
            if not level or len(found) > MOST_SUPERTYPES:
                break
        return found[:MOST_SUPERTYPES]

    def _heads(self, pairs: TailsAndHeads, tail: int) -> list[int]:
        tails, heads = pairs
        start, end = np.searchsorted(tails, np.array([tail, tail + 1], tails.dtype))
        found: list[int] = heads[start:end][self._is_type[heads[start:end]]].tolist()
        return found
