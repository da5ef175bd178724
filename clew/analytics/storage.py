"""The one way to save a model: its arrays as `.npy` files, and the rest as JSON.

A model is a dataclass or named tuple of arrays, CSR matrices, plain values and other models.
"""

import hashlib
import json
import threading
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import xxhash

from clew.analytics.arrays import Array

Model = TypeVar("Model")

_FILE = "$file"
_LARGE = 1 << 20
"""A larger file is mapped, and checked only if it was touched after it was written. Mapping all
would use up the 256 open files that macOS allows."""

_READING_HEADER = threading.Lock()
"""numpy parses a header with `ast`, which in Python 3.11 can fail if two threads use it at once."""


def flatten(model: Any) -> Any:
    """The model as nested dicts and lists of arrays and plain values. No array is copied."""
    if is_dataclass(model):
        return {field.name: flatten(getattr(model, field.name)) for field in fields(model)}
    if hasattr(model, "indptr"):
        return {"parts": [model.data, model.indices, model.indptr], "shape": list(model.shape)}
    if isinstance(model, Mapping):
        return {name: flatten(part) for name, part in model.items()}
    if isinstance(model, list | tuple):
        return [flatten(part) for part in model]
    return sorted(model) if isinstance(model, frozenset) else model


def restore(type_: type[Model], flat: Any) -> Model:
    """The inverse of `flatten`. It neither copies nor reads the arrays."""
    return msgspec.convert(flat, type_, dec_hook=_array_or_matrix)


def _array_or_matrix(type_: Any, flat: Any) -> Any:
    is_array = isinstance(flat, np.ndarray)
    return flat if is_array else type_(tuple(flat["parts"]), shape=tuple(flat["shape"]))


def digest(model: Any) -> str:
    """Equal for models with equal content."""
    hasher = xxhash.xxh3_128()

    def add(array: Array) -> tuple[int, ...]:
        hasher.update(np.ascontiguousarray(array).data)
        return array.shape

    hasher.update(json.dumps(flatten(model), default=add).encode())
    return hasher.hexdigest()


def save(model: Any, folder: Path) -> None:
    """The folder must be new. An array that the model holds twice is written once."""
    folder.mkdir(parents=True)
    files: dict[int, dict[str, Any]] = {}

    def write(array: Array) -> dict[str, Any]:
        if id(array) not in files:
            np.save(path := folder / f"{len(files)}.npy", array, allow_pickle=False)
            files[id(array)] = {_FILE: [path.name, path.stat().st_mtime_ns, _checksum(path)]}
        return files[id(array)]

    manifest = json.dumps(flatten(model), default=write).encode()
    (folder / "manifest").write_bytes(xxhash.xxh3_64_hexdigest(manifest).encode() + manifest)


def load(type_: type[Model], folder: Path) -> Model:
    """Raises `ValueError` if it is damaged: compiled loops would read such arrays blindly."""
    sealed = (folder / "manifest").read_bytes()
    checksum, manifest = sealed[:16], sealed[16:]
    if checksum != xxhash.xxh3_64_hexdigest(manifest).encode():
        raise ValueError(f"{folder} is damaged")
    arrays: dict[str, Array] = {}

    def read(entry: dict[str, Any]) -> Any:
        if _FILE not in entry:
            return entry
        name, modified, expected = entry[_FILE]
        if name not in arrays:
            arrays[name] = _read_array(folder / name, modified, expected)
        return arrays[name]

    return restore(type_, json.loads(manifest, object_hook=read))


def _read_array(path: Path, modified: int, checksum: str) -> Array:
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
