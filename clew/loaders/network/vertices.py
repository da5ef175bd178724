"""The vertices of a load, on disk: each once, under the key that it has always had."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from clew.errors import InputError
from clew.loaders.network.rows import VERTEX, VertexRow
from clew.records import Properties, Record

_SCHEMA = """
CREATE TABLE vertices (id TEXT, type TEXT, data BLOB, record TEXT, is_typed INT DEFAULT 1,
                       kept BLOB, UNIQUE (id, type));
CREATE TABLE known (id TEXT, type TEXT, record TEXT, name TEXT, is_bare INT, is_live INT);
CREATE INDEX known_ids ON known (id);
CREATE INDEX known_records ON known (record);
"""
_KEEP_KEYS = """
UPDATE vertices SET record = (
    SELECT record FROM known WHERE (known.id, known.type) = (vertices.id, vertices.type)
    AND (is_live OR NOT EXISTS (SELECT 1 FROM known other WHERE other.record = known.record
                                AND other.type <> known.type))
    ORDER BY is_live DESC)
"""
_UNCLAIMED = """
SELECT vertices.rowid, vertices.type, is_typed, data, known.id, known.type, known.record, name,
       is_bare, is_live
FROM vertices JOIN known USING (id)
WHERE vertices.record IS NULL
  AND known.record NOT IN (SELECT record FROM vertices WHERE record IS NOT NULL)
"""
_LENGTHEN_KEY = "UPDATE vertices SET record = type || '::' || id WHERE rowid = ? AND record IS NULL"
_NEW_KEYS = """
UPDATE vertices SET record = CASE
    WHEN EXISTS (SELECT 1 FROM vertices other WHERE other.id = vertices.id
                 AND other.type <> vertices.type) THEN type || '::' || id ELSE id END
WHERE record IS NULL;
CREATE UNIQUE INDEX records ON vertices (record);
"""
_KEEP = """
INSERT INTO vertices (id, type, data, kept, record)
SELECT id, type, ?, ?, record FROM known WHERE record = ? AND is_live
"""

encode = msgspec.msgpack.Encoder(order="sorted").encode
decode = msgspec.msgpack.Decoder(Properties).decode


class StoredVertex(NamedTuple):
    """A vertex that the database holds."""

    id: str
    type: str
    record: str
    name: str
    is_bare: bool
    """It has no type and no values, as a vertex that an edge list made."""
    is_live: bool


class Vertices:
    def __init__(self, tables: sqlite3.Connection) -> None:
        self._tables = tables
        tables.executescript(_SCHEMA)

    def add_stored(self, stored: Iterable[Record], prefix: str, *, is_live: bool) -> None:
        def row(record: Record) -> StoredVertex:
            id_, type_ = _stored_id(record), record.labels[0].removeprefix(prefix)
            name = str(record.properties.get("name") or id_)
            has_values = name != id_ or not record.properties.keys() <= {"id", "name", "aliases"}
            return StoredVertex(
                id_, type_, record.id, name, type_ == VERTEX and not has_values, is_live
            )

        rows = (row(record) for record in stored if VERTEX in record.labels)
        self._tables.executemany("INSERT INTO known VALUES (?, ?, ?, ?, ?, ?)", rows)

    def stored_types(self) -> set[str]:
        return {t for (t,) in self._tables.execute("SELECT DISTINCT type FROM known WHERE is_live")}

    def add(self, vertex: VertexRow) -> bool:
        """A later row fills in what the first left blank. Returns whether they agree."""
        insert = "INSERT OR IGNORE INTO vertices (id, type, data) VALUES (?, ?, ?)"
        data = encode(vertex.properties)
        if self._tables.execute(insert, (vertex.id, vertex.type, data)).rowcount:
            return True
        row, data = self._tables.execute(
            "SELECT rowid, data FROM vertices WHERE id = ? AND type = ?", (vertex.id, vertex.type)
        ).fetchone()
        merged = vertex.properties | decode(data)
        self._tables.execute("UPDATE vertices SET data = ? WHERE rowid = ?", (encode(merged), row))
        return vertex.properties.items() <= merged.items()

    def make(self, id_: str, type_: str, *, is_typed: bool) -> int | None:
        insert = "INSERT INTO vertices (id, type, data, is_typed) VALUES (?, ?, ?, ?)"
        return self._tables.execute(insert, (id_, type_, encode({}), is_typed)).lastrowid

    def given(self, id_: str, type_: str) -> list[tuple[int, str]]:
        """The row and type of each vertex with the id. An empty type stands for any."""
        select = "SELECT rowid, type FROM vertices WHERE id = ? AND ? IN ('', type)"
        return self._tables.execute(select, (id_, type_)).fetchall()

    def stored(self, id_: str, type_: str) -> list[StoredVertex]:
        select = "SELECT * FROM known WHERE id = ? AND ? IN ('', type) AND is_live"
        return [StoredVertex(*row) for row in self._tables.execute(select, (id_, type_))]

    def assign_keys(
        self, is_leaving: Callable[[StoredVertex], bool], attached: Callable[[list[str]], set[str]]
    ) -> None:
        """A stored key never changes, so where an id is taken the new vertex gets a longer one."""
        self._tables.execute(_KEEP_KEYS)
        clashes = self._follow_retyped(is_leaving)
        # A vertex that is deleted with nothing attached leaves its key free.
        leaving = {old.record for _, old in clashes if old.is_live and is_leaving(old)}
        deleted = leaving - attached(sorted(leaving))
        rows = [(row,) for row, old in clashes if old.record not in deleted]
        self._tables.executemany(_LENGTHEN_KEY, rows)
        try:
            self._tables.executescript(_NEW_KEYS)
        except sqlite3.IntegrityError as error:
            raise InputError("An id of the form TYPE::ID clashes with that type's id.") from error

    def _follow_retyped(
        self, is_leaving: Callable[[StoredVertex], bool]
    ) -> list[tuple[int, StoredVertex]]:
        """Give a vertex its stored key if only its type is new.

        Returns the row of each other new vertex whose usual key is taken, and the key's owner.
        """
        clashes, keys, taken = [], dict[int, str](), set[str]()
        for row, type_, is_typed, data, *rest in self._tables.execute(_UNCLAIMED).fetchall():
            old = StoredVertex(*rest)
            has_its_name = old.name != old.id and old.name == decode(data).get("name")
            lacks_a_type = not is_typed or VERTEX in (type_, old.type)
            is_free = not old.is_live or is_leaving(old)
            is_same = old.is_bare or (is_free and (has_its_name or lacks_a_type))
            if is_same and row not in keys and old.record not in taken:
                keys[row] = old.record
                taken.add(old.record)
            elif old.record == old.id:
                clashes.append((row, old))
        self._tables.executemany("UPDATE vertices SET record = ?2 WHERE rowid = ?1", keys.items())
        return clashes

    def keep(self, record: str, values: Properties) -> None:
        """Take in a stored vertex with some of its values. What the input says of it wins."""
        update = "UPDATE vertices SET kept = ? WHERE record = ?"
        if not self._tables.execute(update, (encode(values), record)).rowcount:
            self._tables.execute(_KEEP, (encode({}), encode(values), record))

    def __iter__(self) -> Iterator[tuple[str, str, str, Properties, Properties]]:
        """The record's id, and the vertex's id, type, given values and kept values."""
        select = "SELECT record, id, type, data, kept FROM vertices ORDER BY record"
        for record, id_, type_, data, kept in self._tables.execute(select):
            yield record, id_, type_, decode(data), decode(kept) if kept else {}


def _stored_id(record: Record) -> str:
    """From the key, since a user may have edited the property."""
    id_ = record.properties.get("id")
    if isinstance(id_, str) and (record.id == id_ or record.id.endswith(f"::{id_}")):
        return id_
    return record.id.removeprefix(f"{record.labels[0]}::")
