"""Lists of strings held as arrays, ranges and ranks, and the one way to save a model.

A model is a dataclass or named tuple of arrays, CSR matrices, plain values and other models. Its
arrays are saved as `.npy` files, and the rest as JSON.
"""

import hashlib
import json
import sys
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
import numpy as np
import xxhash
from numpy.typing import NDArray

Array = NDArray[Any]
Model = TypeVar("Model")

_FILE = "$file"
_LARGE = 1 << 20
"""A larger file is mapped, and checked only if it was touched after it was written. Mapping all
would use up the 256 open files that macOS allows."""

_READING_HEADER = threading.Lock()
"""numpy parses a header with `ast`, which in Python 3.11 can fail if two threads use it at once."""


@dataclass(frozen=True, eq=False)
class Strings:
    """A list of strings as UTF-8 bytes and offsets. If it is sorted, `bisect` can search it."""

    data: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        listed = list(strings)
        data = "".join(listed).encode()
        # Most texts are ASCII, and then need no encoding one by one.
        lengths = map(len, listed if data.isascii() else map(str.encode, listed))
        offsets = np.zeros(len(listed) + 1, np.int64)
        np.cumsum(np.fromiter(lengths, np.int64, len(listed)), out=offsets[1:])
        return cls(np.frombuffer(bytearray(data), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.data[self.offsets[index] : self.offsets[index + 1]].tobytes().decode()

    def find(self, text: str) -> int | None:
        """Its index, if these are sorted."""
        index = bisect_left(self, text)
        return index if index < len(self) and self[index] == text else None

    def starting_with(self, prefix: str) -> range:
        """Their indices, if these are sorted."""
        first = bisect_left(self, prefix)
        return range(first, bisect_left(self, prefix + chr(sys.maxunicode), first))

    def __iter__(self) -> Iterator[str]:
        data, offsets = self.data.tobytes(), self.offsets.tolist()
        return (data[offsets[i] : offsets[i + 1]].decode() for i in range(len(self)))


def ranges(firsts: Array, counts: Array) -> Array:
    """`range(first, first + count)` for each, one after the other."""
    numbers: Array = np.arange(counts.sum()) + np.repeat(
        firsts - np.cumsum(counts) + counts, counts
    )
    return numbers


def ranks_in_groups(groups: Array) -> Array:
    """For each item, how many earlier ones are of its group."""
    order = np.argsort(groups, kind="stable")
    ordered, ranks = groups[order], np.empty(len(groups), np.int32)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(ordered, ordered)
    return ranks


def _flattened(model: Any) -> Any:
    """The model as nested dicts and lists of arrays and plain values. No array is copied."""
    if is_dataclass(model):
        return {field.name: _flattened(getattr(model, field.name)) for field in fields(model)}
    if hasattr(model, "indptr"):
        return {"parts": [model.data, model.indices, model.indptr], "shape": list(model.shape)}
    if isinstance(model, Mapping):
        return {name: _flattened(part) for name, part in model.items()}
    if isinstance(model, list | tuple):
        return [_flattened(part) for part in model]
    return sorted(model) if isinstance(model, frozenset) else model


def _array_or_matrix(type_: Any, flat: Any) -> Any:
    is_array = isinstance(flat, np.ndarray)
    return flat if is_array else type_(tuple(flat["parts"]), shape=tuple(flat["shape"]))


def digest(model: Any) -> str:
    """Equal for models with equal content."""
    hasher = xxhash.xxh3_128()

    def add(array: Array) -> tuple[int, ...]:
        hasher.update(np.ascontiguousarray(array).data)
        return array.shape

    hasher.update(json.dumps(_flattened(model), default=add).encode())
    return hasher.hexdigest()


@dataclass(frozen=True)
class Bundle:
    """A model that is ready to be saved, or was just loaded."""

    flat: Any

    @classmethod
    def of(cls, model: Any) -> Self:
        return cls(_flattened(model))

    def model(self, type_: type[Model]) -> Model:
        """It neither copies nor reads the arrays."""
        return msgspec.convert(self.flat, type_, dec_hook=_array_or_matrix)

    def save(self, folder: Path) -> None:
        """The folder must be new. An array that the model holds twice is written once."""
        folder.mkdir(parents=True)
        files: dict[int, dict[str, Any]] = {}

        def write(array: Array) -> dict[str, Any]:
            if id(array) not in files:
                np.save(path := folder / f"{len(files)}.npy", array, allow_pickle=False)
                files[id(array)] = {_FILE: [path.name, path.stat().st_mtime_ns, _checksum(path)]}
            return files[id(array)]

        manifest = json.dumps(self.flat, default=write).encode()
        (folder / "manifest").write_bytes(xxhash.xxh3_64_hexdigest(manifest).encode() + manifest)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Raises `ValueError` if it is damaged: compiled loops would read such arrays blindly."""
        content = (folder / "manifest").read_bytes()
        checksum, manifest = content[:16], content[16:]
        if checksum != xxhash.xxh3_64_hexdigest(manifest).encode():
            raise ValueError(f"{folder} is damaged")
        read_file = cache(partial(_read_array, folder))

        def read(entry: dict[str, Any]) -> Any:
            if entry.keys() == {"arrays", "facts"}:  # The layout of format 1.
                return entry["facts"] | {
                    name: read_file(f"{name}.npy", modified, checksum)
                    for name, (modified, checksum) in entry["arrays"].items()
                }
            return read_file(*entry[_FILE]) if _FILE in entry else entry

        return cls(json.loads(manifest, object_hook=read))


def _read_array(folder: Path, name: str, modified: int, checksum: str) -> Array:
    path = folder / name
    status = path.stat()
    is_large = status.st_size > _LARGE
    if not (is_large and status.st_mtime_ns == modified) and _checksum(path) != checksum:
        raise ValueError(f"{path} is damaged")
    # Copy-on-write arrays count as writable, so numba compiles one version of each kernel.
    with _READING_HEADER:
        return np.asarray(np.load(path, mmap_mode="c" if is_large else None))


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()
