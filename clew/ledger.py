"""Which input supplied which things, so that reading one input again leaves the others alone.

A thing is whatever a loader can remove by itself: a page, a triple, an edge, a vertex's value.
"""

import base64
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from clew.errors import ConflictError, PartialLoadError, advice
from clew.inputs import MEMORY, Inputs, is_newer_version, is_within
from clew.records import BOOKKEEPING, LEDGER_PREFIX, Record

Digests = NDArray[np.uint64]
"""Sorted and distinct."""

_THING_BITS = 0xFFFF_FFFF_0000_0000
_VERSION_BITS = 0x0000_0000_FFFF_FFFE
_DIGESTS_PER_RECORD = 50_000
_NONE: Digests = np.empty(0, np.uint64)


def digest(thing: bytes, version: bytes = b"", *, is_content: bool = True) -> int:
    """A thing as the ledger holds it.

    Whether a file still holds what it held is judged by `thing` alone, and only by content:
    a vertex that is merely the end of an edge is none.
    """
    of_thing = xxh3_64_intdigest(thing)
    of_version = xxh3_64_intdigest(version, of_thing) if version else of_thing
    return of_thing & _THING_BITS | of_version & _VERSION_BITS | is_content


class Supplier(NamedTuple):
    paths: tuple[str, ...]
    """One file, or `MEMORY`. Several for a source without a ledger, and none for added frames."""
    is_earlier: bool = False
    """What the path held before other data was added from it."""


class Ledger:
    """A loader reads its inputs and notes their things, calls `settle`, and then asks `keeps`."""

    def __init__(
        self,
        inputs: Inputs | None = None,
        origin: Sequence[str] | None = None,
        stored: Iterable[Record] = (),
    ) -> None:
        """`origin` is that of the stored source, if there is one; `stored` is its ledger."""
        self._inputs = inputs or Inputs()
        self._chunks: dict[Supplier, list[str]] = defaultdict(list)
        for record in stored:
            properties = record.properties
            supplier = Supplier(tuple(properties["_paths"]), properties["_is_earlier"])
            self._chunks[supplier].append(properties["_digests"])
        # A source of one input has no ledger: that input supplied everything.
        is_implicit = origin is not None and not self._chunks
        self._only_supplier = Supplier(tuple(origin or [MEMORY])) if is_implicit else None
        self._stored_things: Callable[[], Iterable[int]] = tuple
        self._noted: dict[Supplier, array[int]] = {}
        self._partly_read: set[Supplier] = set()
        self._gone: set[int] = set()
        self._settled: dict[Supplier, Digests] = {}

    @property
    def paths(self) -> set[str]:
        return {path for supplier in self._suppliers for path in supplier.paths}

    @cached_property
    def is_full_load(self) -> bool:
        """Whether the inputs of this load are all that the source will hold."""
        return all(map(self._is_superseded, self._suppliers))

    def track(self, stored_things: Callable[[], Iterable[int]]) -> None:
        """Say how to list the things of the stored source, in case it has no ledger."""
        self._stored_things = stored_things
        unlisted = [path for path in self._inputs.named if Supplier((path,)) not in self._chunks]
        for supplier in self._suppliers:
            is_named = any(is_within(path, supplier.paths) for path in unlisted)
            if is_named and not (self._inputs.adding or self._is_covered(supplier)):
                raise PartialLoadError(
                    "The source does not record which of its files supplied what. Load them all "
                    f"together this once: {', '.join(supplier.paths)}."
                )

    def is_needed(self, paths: Sequence[str]) -> bool:
        """Whether a load that reads these paths has to note their things."""
        return len(paths) > 1 or list(paths) != list(self._inputs.named) or not self.is_full_load

    def noting(self, path: str, *, is_part: bool = False) -> Callable[[int], None]:
        """Takes the digests of an input's things. `is_part` says that not all of it is read."""
        # Frames have no path that could show one to be a newer version of another.
        supplier = Supplier(() if path == MEMORY and self._inputs.adding else (path,))
        if self._inputs.adding and (is_part or not supplier.paths):
            self._partly_read.add(supplier)
        return self._noted.setdefault(supplier, array("Q")).append

    def was_supplied(self, thing: int) -> bool:
        return any(_contains(things, thing) for things in self._old.values())

    def is_read_again(self, thing: int) -> bool:
        """Whether this load reads all the inputs that supplied a thing."""
        return _contains(self._read_again, thing)

    def settle(self) -> None:
        """Work out what each input supplies from now on, and what none supplies any more."""
        new = {s: _union([np.frombuffer(noted, np.uint64)]) for s, noted in self._noted.items()}
        for supplier in self._chunks.keys() & new.keys():
            if not len(new[supplier]) and self._is_superseded(supplier):
                self._refuse_emptied(supplier)
        self._settled = dict(new)
        if self.is_full_load:
            return
        leaving = []
        for supplier, things in self._old.items():
            if (next_supplier := self._next_supplier(supplier, things, new)) is None:
                leaving.append(things)
            else:
                supplied = self._settled.get(next_supplier, _NONE)
                self._settled[next_supplier] = np.union1d(supplied, things)
        gone = _union(leaving)
        for things in self._settled.values():
            gone = np.setdiff1d(gone, things, assume_unique=True)
        self._gone = set(gone.tolist())

    def keeps(self, thing: int) -> bool:
        return thing not in self._gone

    def records(self) -> Iterator[Record]:
        """Named by their content, so that an interrupted load leaves the old ones and the new."""
        named = Supplier(tuple(self._inputs.named))
        if self._settled.keys() == {named} and {*self._inputs.known} <= {*named.paths}:
            return
        for supplier, things in sorted(self._settled.items(), key=lambda item: item[0]):
            for start in range(0, len(things), _DIGESTS_PER_RECORD):
                chunk = things[start : start + _DIGESTS_PER_RECORD].astype("<u8").tobytes()
                name = xxh3_128_hexdigest(ascii(tuple(supplier)).encode() + chunk)
                properties = {
                    "_paths": list(supplier.paths),
                    "_is_earlier": supplier.is_earlier,
                    "_digests": base64.b64encode(chunk).decode(),
                }
                yield Record(LEDGER_PREFIX + name, (BOOKKEEPING,), properties)

    @property
    def _suppliers(self) -> list[Supplier]:
        return [self._only_supplier] if self._only_supplier else list(self._chunks)

    @cached_property
    def _old(self) -> dict[Supplier, Digests]:
        if self._only_supplier:
            return {self._only_supplier: np.unique(np.fromiter(self._stored_things(), np.uint64))}
        return {
            supplier: _union(np.frombuffer(base64.b64decode(chunk), "<u8") for chunk in chunks)
            for supplier, chunks in self._chunks.items()
        }

    @cached_property
    def _read_again(self) -> Digests:
        read = _union(things for s, things in self._old.items() if self._is_covered(s))
        unread = _union(things for s, things in self._old.items() if not self._is_covered(s))
        return np.setdiff1d(read, unread, assume_unique=True)

    def _is_covered(self, supplier: Supplier) -> bool:
        is_read = bool(supplier.paths) and all(map(self._inputs.covers, supplier.paths))
        return is_read or self._inputs.replacing

    def _is_superseded(self, supplier: Supplier) -> bool:
        return not self._inputs.adding and self._is_covered(supplier)

    def _next_supplier(
        self, supplier: Supplier, things: Digests, new: dict[Supplier, Digests]
    ) -> Supplier | None:
        """Who supplies these things from now on. None if a newer version replaces them."""
        if self._is_superseded(supplier):
            return None
        if supplier.is_earlier or not self._is_covered(supplier):
            return supplier
        successors = [s for s in new if s.paths and is_within(s.paths[0], supplier.paths)]
        if not successors or not self._partly_read.isdisjoint(successors):
            return supplier
        held, now = _content(things), _content(_union(new[s] for s in successors))
        name = ", ".join(PurePath(path).name for path in supplier.paths)
        if len(held) and is_newer_version(name, len(held), len(np.intersect1d(held, now))):
            return None
        return supplier._replace(is_earlier=True)

    def _refuse_emptied(self, supplier: Supplier) -> None:
        if not self._inputs.replacing:
            raise ConflictError(
                f"{supplier.paths[0]} is empty now, so this load would remove all that it "
                "supplied. " + advice("If that is meant, load the other files with {replace}.")
            )


def _union(parts: Iterable[Digests]) -> Digests:
    # `np.unique` hashes, which takes ten times as long.
    digests = np.sort(np.concatenate([_NONE, *parts]))
    return np.delete(digests, np.flatnonzero(digests[1:] == digests[:-1]))


def _contains(things: Digests, thing: int) -> bool:
    position = things.searchsorted(np.uint64(thing))
    return bool(position < len(things) and things[position] == np.uint64(thing))


def _content(things: Digests) -> Digests:
    return np.unique(things[(things & np.uint64(1)) == 1] & np.uint64(_THING_BITS))
