"""What all the mathematics shares: the array type, top-k, and lists of strings held as arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_STRIDE = 16


def top_k(scores: Array, k: int) -> Array:
    """The indices of the k highest scores above 0, best first. The lower index wins a tie."""
    if k < 1:
        return np.empty(0, np.intp)
    indices = _candidates(scores, k)
    if len(indices) > k:
        values = scores[indices]
        indices = indices[values >= np.partition(values, -k)[-k]]
    return indices[np.argsort(-scores[indices], kind="stable")[:k]]


def _candidates(scores: Array, k: int) -> Array:
    """A threshold from a sample spares a partition of all the scores."""
    sample, rank = scores[::_STRIDE], 2 * k // _STRIDE + 16
    if len(sample) > 4 * rank and (floor := np.sort(sample)[-rank]) > 0:
        indices = np.flatnonzero(scores >= floor)
        if len(indices) >= k:
            return indices
    return np.flatnonzero(scores > 0)


@dataclass(frozen=True, eq=False)
class Strings:
    """A list of strings as UTF-8 bytes and offsets. If it is sorted, `bisect` can search it."""

    data: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode() for string in strings]
        offsets = np.zeros(len(encoded) + 1, np.int64)
        np.cumsum([len(item) for item in encoded], out=offsets[1:])
        return cls(np.frombuffer(bytearray().join(encoded), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.data[self.offsets[index] : self.offsets[index + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        data, offsets = self.data.tobytes(), self.offsets.tolist()
        return (data[offsets[i] : offsets[i + 1]].decode() for i in range(len(self)))
