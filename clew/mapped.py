"""Arrays that may not fit in memory. They are made block by block, in files that are mapped."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

BLOCK = 1 << 21
"""How many values are worked on at once."""
_MOST_BYTES_IN_MEMORY = 32 << 20

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def spilling_to(folder: Path) -> Iterator[None]:
    """Outside this, all stays in memory, since the system's temporary folder may be in memory."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


class Spool:
    """Collects the blocks of one array. Its file has no name, and goes with the array."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._folder = np.dtype(dtype), _folder.get()
        self._blocks: list[NDArray[Any]] = []
        self._file: Any = None
        self.size = 0

    def append(self, block: NDArray[Any]) -> None:
        self._blocks.append(np.ascontiguousarray(block, self._dtype))
        self.size += len(block)
        if self._folder and self.size * self._dtype.itemsize > _MOST_BYTES_IN_MEMORY:
            self._file = self._file or tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
            for waiting in self._blocks:
                waiting.tofile(self._file)
            self._blocks = []

    def array(self) -> NDArray[Any]:
        """Call it once."""
        if self._file:
            with self._file:
                return np.asarray(np.memmap(self._file, self._dtype, "r+"))
        blocks, self._blocks = self._blocks, []
        if len(blocks) == 1:
            return blocks[0]
        return np.concatenate([np.empty(0, self._dtype), *blocks])


def blocks_of(size: int) -> Iterator[slice]:
    return (slice(start, min(start + BLOCK, size)) for start in range(0, size, BLOCK))


def spooled(blocks: Iterable[NDArray[Any]], dtype: DTypeLike) -> NDArray[Any]:
    spool = Spool(dtype)
    for block in blocks:
        spool.append(block)
    return spool.array()


def large_zeros(size: int, dtype: DTypeLike) -> NDArray[Any]:
    """They are written out: in a sparse file, a full disk would kill the process."""
    return spooled((np.zeros(own.stop - own.start, dtype) for own in blocks_of(size)), dtype)


def counts_of(values: NDArray[Any], size: int) -> NDArray[np.int64]:
    """How often each number below `size` occurs. `np.bincount` would copy all the values."""
    counts = np.zeros(size, np.int64)
    for block in blocks_of(len(values)):
        counts += np.bincount(values[block], minlength=size)[:size]
    return counts
