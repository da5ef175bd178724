"""Reading back what loads have stored under one source's name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from clew.cypher import neighbours
from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.ownership import edited_names, own_edge, own_properties, shape_of
from clew.cypher.reader import Reader
from clew.cypher.store import Provenance, Source
from clew.reading import Stored
from clew.records import (
    BOOKKEEPING,
    LEDGER_PREFIX,
    RESERVED_PROPERTIES,
    Edge,
    Properties,
    Record,
    key_of,
)

_HUB_DEGREE = 1_000
_SAMPLED_EDGES = 15
_KEYS_PER_QUERY = 2_000


class RetiredNode(NamedTuple):
    record: Record
    """Without the values that a user edited."""
    key: str
    source: Provenance | None
    """None if format 1 retired it."""


class StoredSource(Stored):
    def __init__(self, database: Database, source: Source, *, has_records: bool = True) -> None:
        """Without `has_records`, only what is retired under the name is shown to a loader."""
        self.database = database
        self.source = source
        self._has_records = has_records

    @property
    def details(self) -> Properties:
        return self.source.details if self._has_records else {}

    @property
    def origin(self) -> Sequence[str]:
        return self.source.origin if self._has_records else ()

    def is_complete(self, counts: Mapping[str, int]) -> bool:
        loaded = self.source.counts.get("nodes", {})
        return self.source.state == "ready" and all(
            n >= loaded.get(t, 0) for t, n in counts.items()
        )

    def records(self) -> Iterator[Record]:
        if self._has_records:
            yield from self._records("nodes_of_source", ledger=LEDGER_PREFIX)

    def records_with(self, ids: Iterable[str]) -> Iterator[Record]:
        for batch in batches(ids, limit=_KEYS_PER_QUERY):
            keys = [key_of(self.source.name, id_) for id_ in batch]
            yield from self._records("nodes_by_key", keys=keys)

    def nodes(self, names: Sequence[str]) -> Iterator[Record]:
        if not self._has_records:
            return
        for id_, shape, values in self._pages("stored.values", names=list(names)):
            labels, own = self.source.shapes.shape(shape)
            read = dict(zip(names, values, strict=True))
            yield Record(id_, labels, {name: read.get(name) for name in own})

    def hashes(self) -> Iterator[Any]:
        """Rows for `Stage.compare`."""
        return self._pages("stored.hashes")

    def ids(self) -> Iterator[str]:
        rows = self.database.stream(query("stored.ids"), prefix=self.source.prefix)
        return (id_ for (id_,) in rows)

    def some_edges(self) -> list[tuple[str, str]]:
        """The ids of the ends of a few relationships."""
        values = {"prefix": self.source.prefix, "limit": _SAMPLED_EDGES}
        return [(a, b) for ((a, b),) in self.database.read(query("stored.some_edges"), **values)]

    def ledger(self) -> Iterator[Record]:
        prefix = self.source.prefix + LEDGER_PREFIX
        for (stored,) in self.database.stream(query("stored.ledger"), prefix=prefix):
            yield Record(stored["key"], (BOOKKEEPING,), stored)

    def retired(self) -> list[Record]:
        return [node.record for node in self.retired_nodes]

    @cached_property
    def retired_nodes(self) -> list[RetiredNode]:
        nodes = []
        for (stored,) in self.database.read(query("stored.retired"), prefix=self.source.prefix):
            key = stored["key"]
            ids = (stored.get("_was"), stored.get("_id") or key.removeprefix(self.source.prefix))
            source = Provenance.from_json(stored["_from"]) if "_from" in stored else None
            edited = edited_names(stored, stored["_own"])
            stored = {name: value for name, value in stored.items() if name not in edited}
            nodes += [RetiredNode(self._record(id_, stored), key, source) for id_ in ids if id_]
        return nodes

    def attached(self, ids: Iterable[str]) -> set[str]:
        found = set()
        values = {"shapes": self.source.shapes.to_lists(), "reserved": RESERVED_PROPERTIES}
        for batch in batches(ids, limit=_KEYS_PER_QUERY):
            by_key = {key_of(self.source.name, id_): id_ for id_ in batch}
            rows = self.database.read(query("stored.attached"), keys=list(by_key), **values)
            found |= {by_key[key] for (key,) in rows}
        return found

    def foreign_types(self) -> Collection[str]:
        return neighbours.foreign_types(self.database)

    def _record(self, id_: str, stored: Properties, edges: Sequence[Edge] = ()) -> Record:
        labels, names = shape_of(stored, self.source.shapes)
        return Record(id_, labels, own_properties(stored, names), edges)

    def _records(self, nodes: str, **values: Any) -> Iterator[Record]:
        text = query("stored.records", nodes=query(f"stored.{nodes}"))
        record: Record | None = None
        edges: list[Edge] = []
        rows = self.database.stream(text, prefix=self.source.prefix, hub=_HUB_DEGREE, **values)
        for id_, stored, leaving in rows:
            if id_ is not None:
                if record:
                    yield record
                edges = []
                record = self._record(id_, stored, edges)
            edges += [
                own_edge(type_, target, held, self.source.shapes) for type_, target, held in leaving
            ]
        if record:
            yield record

    def _pages(self, name: str, **values: Any) -> Iterator[Any]:
        return Reader(self.database, self.source).pages(query(name), **values)
