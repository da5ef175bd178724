"""The one cache: values in memory, and models on disk too. Deleting its files loses nothing."""

import json
import shutil
import threading
import uuid
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import xxhash
from filelock import FileLock

from clew.analytics.arrays import Bundle
from clew.errors import ClewError
from clew.mapped import spilling_to

Value = TypeVar("Value")

_LAYOUT = 10
"""Raise it when the content of any model changes; older ones are then built again."""


def folder_name(name: str) -> str:
    """Safe on file systems that ignore case or reserve names."""
    return xxhash.xxh3_64_hexdigest(name.encode())


class Pointer(NamedTuple):
    """Names a model's current folder, since Windows cannot replace a file that is mapped."""

    version: str
    stamp: str
    """Stands for all that the model was built from."""
    layout: int = _LAYOUT


class Cache:
    """Threads and processes that want the same value wait for the first to build it."""

    def __init__(self, capacity: int, folder: Path | None = None) -> None:
        """Memory holds the `capacity` values used last. Without a folder, nothing is saved."""
        self._capacity, self._folder = capacity, folder
        self._slots: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, build: Callable[[], Value]) -> Value:
        with self._lock:
            building, holder = self._slots.setdefault(key, (threading.Lock(), []))
            self._slots.move_to_end(key)
            if len(self._slots) > self._capacity:
                self._slots.popitem(last=False)
        with building:
            if not holder:
                holder.append(build())
        value: Value = holder[0]
        return value

    def stored(
        self, name: str, stamp: str, type_: type[Value], build: Callable[[], Value]
    ) -> Value:
        """Like `get`, for a model that is also kept on disk for as long as its stamp holds."""
        if (folder := self._folder) is None:
            return self.get(name, build)
        return self.get(name, lambda: SavedModel(folder / name).get(stamp, type_, build))

    def is_saved(self, name: str, stamp: str) -> bool:
        pointer = SavedModel(self._folder / name).pointer() if self._folder else None
        return pointer is not None and pointer.stamp == stamp

    def saved(self, name: str, stamp: str, type_: type[Value]) -> Value | None:
        """What `stored` would find on disk."""
        return SavedModel(self._folder / name).with_stamp(stamp, type_) if self._folder else None


class SavedModel:
    """The folder of one model."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def pointer(self) -> Pointer | None:
        try:
            pointer = Pointer(*json.loads((self._folder / "current").read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return pointer if pointer.layout == _LAYOUT else None

    def read(self, pointer: Pointer, type_: type[Value]) -> Value | None:
        """None if it is missing or damaged."""
        try:
            return Bundle.load(self._folder / pointer.version).model(type_)
        except (OSError, ValueError, EOFError):
            return None

    def get(self, stamp: str, type_: type[Value], build: Callable[[], Value]) -> Value:
        if (model := self.with_stamp(stamp, type_)) is not None:
            return model
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._file_lock():
            if (model := self.with_stamp(stamp, type_)) is not None:
                return model
            return Bundle.load(self._save(build, stamp)).model(type_)

    def restamp(self, old: str, new: str) -> None:
        """Note that what was built for one stamp holds for another, unless it is being built."""
        if self.pointer():
            with suppress(OSError), self._file_lock().acquire(timeout=0):
                if (pointer := self.pointer()) and pointer.stamp == old:
                    self._point_to(pointer._replace(stamp=new))

    def _file_lock(self) -> FileLock:
        return FileLock(self._folder.with_name(f"{self._folder.name}.lock"))

    def with_stamp(self, stamp: str, type_: type[Value]) -> Value | None:
        pointer = self.pointer()
        return self.read(pointer, type_) if pointer and pointer.stamp == stamp else None

    def _save(self, build: Callable[[], object], stamp: str) -> Path:
        folder = self._folder / uuid.uuid4().hex[:12]
        try:
            with spilling_to(self._folder):
                Bundle.of(build()).save(folder)
            self._point_to(Pointer(folder.name, stamp))
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            cause = error.strerror or error
            raise ClewError(f"Cannot save an index in {self._folder}: {cause}") from error
        for old in self._folder.iterdir():
            if old.is_dir() and old != folder:
                shutil.rmtree(old, ignore_errors=True)
        return folder

    def _point_to(self, pointer: Pointer) -> None:
        (self._folder / "next").write_text(json.dumps(pointer), encoding="utf-8")
        # On Windows a reader may hold the pointer open; the next question then builds again.
        with suppress(PermissionError):
            (self._folder / "next").replace(self._folder / "current")
