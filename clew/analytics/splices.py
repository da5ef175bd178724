"""Changing a few items of long columns, at the cost of one copy."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from clew.analytics.arrays import Array, Strings

_OLD, _NEW = 0, 1


@dataclass(frozen=True)
class Splice:
    """How a list is made of the items that stay of an old one, and of all those of a new one."""

    runs: Sequence[tuple[int, int, int]]
    """Which of the two each is from, its start and its end."""
    sizes: tuple[int, int]

    @classmethod
    def of(cls, size: int, removed: Iterable[int], before: Sequence[int]) -> Self:
        """New item i goes before the old one at `before[i]`, which rise."""
        changes = [(old, False, item) for item, old in enumerate(before)]
        changes += [(old, True, 0) for old in removed]
        runs, start = [], 0
        for old, is_removed, item in sorted(changes):
            runs.append((_OLD, start, max(start, old)))
            runs += [] if is_removed else [(_NEW, item, item + 1)]
            start = max(start, old + is_removed)
        return cls([*runs, (_OLD, start, size)], (size, len(before)))

    @classmethod
    def in_order(
        cls, size: int, removed: Iterable[int], key: Callable[[int], Any], new_keys: Iterable[Any]
    ) -> Self:
        """Of two sorted lists. `key` gives that of an old item."""
        return cls.of(size, removed, [bisect_right(range(size), own, key=key) for own in new_keys])

    def apply(self, old: Array, new: Array) -> Array:
        both = old, new.astype(old.dtype, copy=False)
        return np.concatenate([both[side][start:end] for side, start, end in self.runs])

    def of_lists(self, old_offsets: Array, new_offsets: Array) -> tuple["Splice", Array]:
        """Where each item is a list: the splice of the lists' members, and their offsets."""
        both = old_offsets, new_offsets
        runs = [
            (side, int(both[side][start]), int(both[side][end])) for side, start, end in self.runs
        ]
        lengths = self.apply(np.diff(old_offsets), np.diff(new_offsets))
        offsets = np.append(0, np.cumsum(lengths)).astype(old_offsets.dtype)
        return Splice(runs, (int(old_offsets[-1]), int(new_offsets[-1]))), offsets

    def strings(self, old: Strings, new: Strings) -> Strings:
        of_bytes, offsets = self.of_lists(old.offsets, new.offsets)
        return Strings(of_bytes.apply(old.data, new.data), offsets)

    @property
    def size(self) -> int:
        return sum(end - start for _, start, end in self.runs)

    @property
    def old(self) -> Array:
        """Where each old item ends up, or -1."""
        return self._positions[_OLD]

    @property
    def new(self) -> Array:
        return self._positions[_NEW]

    @cached_property
    def _positions(self) -> list[Array]:
        positions, reached = [np.full(size, -1, np.int32) for size in self.sizes], 0
        for side, start, end in self.runs:
            positions[side][start:end] = np.arange(reached, reached + end - start)
            reached += end - start
        return positions
