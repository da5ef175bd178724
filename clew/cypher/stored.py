"""Reading back what loads have stored under one source's name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from clew.cypher.batches import batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.ownership import edited_names, own_edge, own_properties
from clew.cypher.pulling import Puller
from clew.cypher.store import Source
from clew.cypher.user_data import holds_other_data, user_types
from clew.reading import Stored
from clew.records import BOOKKEEPING, LEDGER_PREFIX, Edge, Properties, Record, key_of

_HUB_DEGREE = 1_000
_SAMPLED_EDGES = 15
_KEYS_PER_QUERY = 2_000


class RetiredNode(NamedTuple):
    record: Record
    """Without the values that a user edited."""
    key: str
    source: str | None
    """Its `Provenance` as JSON. None if format 1 retired it."""


class StoredSource(Stored):
    def __init__(self, database: Database, source: Source, has_records: bool = True) -> None:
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

    def bookmark(self) -> str | None:
        return self.database.bookmark() if self._has_records else None

    def is_complete(self, counts: Mapping[str, int]) -> bool:
        loaded = self.source.counts.get("nodes", {})
        has_all = all(count >= loaded.get(type_, 0) for type_, count in counts.items())
        return self.source.state == "ready" and has_all

    def records(self) -> Iterator[Record]:
        if self._has_records:
            yield from self._records("nodes_of_source", ledger=LEDGER_PREFIX)

    def documents(self) -> Iterator[Record]:
        if self._has_records:
            yield from self._records("nodes_but_terms", ledger=LEDGER_PREFIX, without="Sentence")

    def mentions_of(self, ids: Iterable[str]) -> Iterator[tuple[str, str, str]]:
        for keys in self._key_batches(ids):
            rows = self.database.stream(
                query("stored.mentions"), keys=keys, prefix=self.source.prefix
            )
            yield from ((document, sentence, term) for ((document, sentence, term),) in rows)

    def records_with(self, ids: Iterable[str]) -> Iterator[Record]:
        for keys in self._key_batches(ids):
            yield from self._records("nodes_by_key", keys=keys)

    def nodes(self, names: Sequence[str]) -> Iterator[Record]:
        if not self._has_records:
            return
        rows = self._pages("stored.values", names=list(names))
        for id_, shape, values in rows:
            labels, own = self.source.shapes.shape(shape)
            read = dict(zip(names, values, strict=True))
            yield Record(id_, labels, {name: read.get(name) for name in own})

    def hashes(self) -> Iterator[Any]:
        """Rows for `StagedRecords.set_stored`."""
        if not self.database.exists():
            return iter(())
        return self._pages("stored.hashes")

    def hashes_of(self, ids: Iterable[str]) -> Iterator[Any]:
        text = query("stored.hashes", nodes=query("pull.nodes_by_key"))
        for keys in self._key_batches(ids):
            yield from self.database.read(text, keys=keys, prefix=self.source.prefix)[0][1]

    def node_ids(self) -> Iterator[int]:
        return self._pages("stored.node_ids")

    def sample_edges(self) -> list[tuple[str, str]]:
        """The ids of the ends of a few relationships."""
        text = query("stored.sample_edges")
        rows = self.database.read(text, prefix=self.source.prefix, limit=_SAMPLED_EDGES)
        return [(start, end) for ((start, end),) in rows]

    def ledger(self) -> Iterator[Record]:
        prefix = self.source.prefix + LEDGER_PREFIX
        for (stored,) in self.database.stream(query("stored.ledger"), prefix=prefix):
            yield Record(stored["key"], (BOOKKEEPING,), stored)

    def retired(self) -> list[Record]:
        return [node.record for node in self.retired_nodes]

    @cached_property
    def retired_nodes(self) -> list[RetiredNode]:
        nodes: list[RetiredNode] = []
        if not self.database.exists():
            return nodes
        for (stored,) in self.database.read(query("stored.retired"), prefix=self.source.prefix):
            key, source = stored["key"], stored.get("_from")
            ids = (stored.get("_was"), stored.get("_id") or key.removeprefix(self.source.prefix))
            edited = edited_names(stored, stored["_own"])
            stored = {name: value for name, value in stored.items() if name not in edited}
            nodes += [RetiredNode(self._record(id_, stored), key, source) for id_ in ids if id_]
        return nodes

    def attached(self, ids: Iterable[str]) -> set[str]:
        found, text = set(), query("stored.attached", is_marked=query("write.is_marked"))
        values = self.source.shapes.parameters()
        for batch in batches(ids, limit=_KEYS_PER_QUERY):
            by_key = {key_of(self.source.name, id_): id_ for id_ in batch}
            rows = self.database.read(text, keys=list(by_key), **values)
            found |= {by_key[key] for (key,) in rows}
        return found

    def foreign_types(self) -> Collection[str]:
        return user_types(self.database) if holds_other_data(self.database) else []

    def _key_batches(self, ids: Iterable[str]) -> Iterator[list[str]]:
        return batches((key_of(self.source.name, id_) for id_ in ids), limit=_KEYS_PER_QUERY)

    def _pages(self, name: str, **values: Any) -> Iterator[Any]:
        text = query(name, nodes=query("pull.nodes_after"))
        pages = Puller(self.database, self.source).pages(text, **values)
        return (row for (rows,) in pages for row in rows)

    def _record(self, id_: str, stored: Properties, edges: Sequence[Edge] = ()) -> Record:
        labels, names = self.source.shapes.shape_of(stored)
        return Record(id_, labels, own_properties(stored, names), edges)

    def _records(self, nodes: str, without: str = "", **values: Any) -> Iterator[Record]:
        """Nodes with the label `without` come without their edges."""
        values["without"] = without
        text = query("stored.records", nodes=query(f"stored.{nodes}"))
        record: Record | None = None
        edges: list[Edge] = []
        rows = self.database.stream(text, prefix=self.source.prefix, hub=_HUB_DEGREE, **values)
        for id_, stored, outgoing in rows:
            if id_ is not None:
                if record:
                    yield record
                edges = []
                record = self._record(id_, stored, edges)
            for type_, target, properties in outgoing:
                edges.append(own_edge(type_, target, properties, self.source.shapes))
        if record:
            yield record
