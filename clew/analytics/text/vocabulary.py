"""The terms of a space: found by their stems, shown by their commonest words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from xxhash import xxh3_64_intdigest

from clew.analytics.arrays import Array, Strings


@dataclass(frozen=True)
class Vocabulary:
    words: Strings
    hashes: Array
    """The sorted 64-bit hashes of the terms' stems, which can be searched where they are mapped."""
    columns: Array
    """The term of each hash."""

    @classmethod
    def of(cls, stems: Sequence[str], words: Sequence[str]) -> Self:
        hashes = _hashes(stems)
        order = np.argsort(hashes)
        return cls(Strings.of(words), hashes[order], order.astype(np.int32))

    def __len__(self) -> int:
        return len(self.columns)

    def find(self, stems: Sequence[str]) -> Array:
        """The number of each term, or -1. An n-gram's stems have spaces between them."""
        if not len(self):
            return np.full(len(stems), -1, np.int32)
        hashes = _hashes(stems)
        places = np.minimum(np.searchsorted(self.hashes, hashes), len(self) - 1)
        return np.where(self.hashes[places] == hashes, self.columns[places], -1)


def _hashes(stems: Sequence[str]) -> Array:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, stems)), np.uint64, len(stems))
