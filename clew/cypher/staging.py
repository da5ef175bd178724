"""The staged records: all of a load's in one SQLite file, beside the hashes of the stored ones."""

import json
import sqlite3
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
import xxhash

from clew.cypher.batches import batches
from clew.cypher.ownership import Shapes
from clew.identity import Identity
from clew.records import BOOKKEEPING, Edge, Properties, Record

_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -64000;
CREATE TABLE staged (id TEXT UNIQUE, hash INT, degree INT, counted INT, value_count INT,
                     edge_values INT);
CREATE TABLE nodes (data BLOB);
CREATE TABLE edges (data BLOB);
CREATE TABLE manifest (data TEXT);
"""
_VERSION = 4
_ROWS_AT_ONCE = 200
_CACHE_KILOBYTES = 128_000
_WORK_SCHEMA = f"""
PRAGMA cache_size = -{_CACHE_KILOBYTES};
PRAGMA work.cache_size = -{_CACHE_KILOBYTES};
PRAGMA work.journal_mode = OFF;
PRAGMA work.synchronous = OFF;
CREATE TABLE work.stored (id TEXT PRIMARY KEY, node INT, hash INT, degree INT, counted INT)
    WITHOUT ROWID;
"""
_BOTH = "FROM staged LEFT JOIN stored USING (id)"
_NEW = f"{_BOTH} WHERE stored.hash IS NULL"
# The degree shows a relationship that was deleted by hand, which the hash alone would hide.
_PENDING = f"{_BOTH} WHERE (stored.hash IS NOT staged.hash OR stored.degree IS NOT staged.degree)"
_REMOVED = "FROM stored WHERE hash IS NOT NULL AND id NOT IN (SELECT id FROM staged)"

_encode = msgspec.msgpack.Encoder(order="sorted").encode
_decode_node = msgspec.msgpack.Decoder(tuple[tuple[str, ...], Properties]).decode
_decode_edges = msgspec.msgpack.Decoder(list[Edge]).decode
_edge_order = attrgetter("type", "target", "written")
_without_checksums = attrgetter("type", "target", "properties")


class Workload(NamedTuple):
    """How many records and edges are to be written, removed and left. Bookkeeping counts too."""

    records: int
    edges: int
    removals: int
    unchanged: int


@dataclass
class Totals:
    """What a source says of all its records, apart from bookkeeping."""

    nodes: Counter[str] = field(default_factory=Counter)
    relationships: Counter[str] = field(default_factory=Counter)
    values: int = 0
    """On nodes."""
    content: int = 0

    @classmethod
    def from_fields(cls, counts: Mapping[str, Mapping[str, int]], content: str) -> Self:
        nodes, relationships = Counter(counts["nodes"]), Counter(counts["relationships"])
        return cls(nodes, relationships, counts["values"]["nodes"], int(content, 16))

    def as_fields(self) -> dict[str, Any]:
        """Those of a `Source`."""
        counts = {"nodes": _by_count(self.nodes), "relationships": _by_count(self.relationships)}
        return {
            "counts": counts | {"values": {"nodes": self.values}},
            "content": f"{self.content:016x}",
        }

    def add(self, record: Record, hash_: int, values: int) -> None:
        self.nodes[record.labels[0]] += 1
        if record.edges:
            self.relationships.update([edge.type for edge in record.edges])
        self.values += values
        self.content ^= xxhash.xxh3_64_intdigest(record.id.encode(), hash_)

    def replace(self, old: "Totals", new: "Totals") -> None:
        """One part of the records with another."""
        self.nodes += new.nodes
        self.nodes -= old.nodes
        self.relationships += new.relationships
        self.relationships -= old.relationships
        self.values += new.values - old.values
        self.content ^= old.content ^ new.content


def _by_count(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


class PendingNode(NamedTuple):
    id: str
    hash: int
    node_id: int | None
    """Neo4j's own, which holds only during this load. None unless the database has the node."""
    labels: tuple[str, ...]
    properties: Properties
    weight: float
    """How many rows of a batch it counts as: one, and one more for each kilobyte."""


class PendingEdges(NamedTuple):
    id: str
    hash: int
    is_new: bool
    edges: list[Edge]


def write_staged(
    path: Path, records: Iterable[Record], identity: Identity, describe: Callable[[], Properties]
) -> None:
    """`describe` gives more entries for the manifest, once all the records are read.

    The file is never written to again, so a full disk cannot damage it.
    """
    totals, node_shapes, edge_shapes = Totals(), set(), set()
    with closing(sqlite3.connect(path)) as tables:
        tables.executescript(_SCHEMA)
        for batch in batches(records, lambda record: 1 + len(record.edges), _ROWS_AT_ONCE):
            rows, nodes, edges = zip(*[_encoded(record, identity) for record in batch], strict=True)
            tables.executemany("INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)", rows)
            tables.executemany("INSERT INTO nodes VALUES (?)", zip(nodes))
            tables.executemany("INSERT INTO edges VALUES (?)", zip(edges))
            node_shapes.update([(record.labels, tuple(record.properties)) for record in batch])
            for record, (_, digest, _, is_counted, values, _) in zip(batch, rows, strict=True):
                if is_counted:
                    totals.add(record, digest, values)
                    edge_shapes.update([tuple(edge.properties) for edge in record.edges])
        shapes = [*node_shapes, *(((), names) for names in edge_shapes)]
        manifest = describe() | {
            "version": _VERSION,
            "revision": uuid.uuid4().hex,
            **totals.as_fields(),
            "shapes": sorted({(labels, tuple(sorted(names))) for labels, names in shapes}),
        }
        tables.execute("INSERT INTO manifest VALUES (?)", [json.dumps(manifest)])
        tables.commit()


def _encoded(record: Record, identity: Identity) -> tuple[tuple[Any, ...], bytes, bytes]:
    """Its row of `staged`, its node and its edges."""
    node = _encode((record.labels, record.properties))
    edges = sorted(record.edges, key=_edge_order)
    has_checksums = edges and edges[0].written
    # Edges without checksums are encoded as in format 1, so that their records keep their hashes.
    data = _encode(edges if has_checksums else list(map(_without_checksums, edges)))
    # Odd, so never the 0 that marks an unfinished node, and within Neo4j's integers.
    digest = xxhash.xxh3_64_intdigest(data, xxhash.xxh3_64_intdigest(node)) >> 1 | 1
    is_counted = BOOKKEEPING not in record.labels
    values = sum(identity.values(record).values()) if is_counted else 0
    edge_values = sum(map(identity.edge_values, edges)) if has_checksums else 0
    return (record.id, digest, len(edges), is_counted, values, edge_values), node, data


def _pending_node(id_: str, digest: int, node_id: int | None, data: bytes) -> PendingNode:
    return PendingNode(id_, digest, node_id, *_decode_node(data), 1 + len(data) / 1_000)


class StagedRecords:
    """Reads the file of `write_staged`. What it works out goes into a temporary file beside it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # An immutable file takes no locks, so a failed load can leave none behind.
        self._tables = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        self._work: Path | None = None
        self.manifest: dict[str, Any] = {}
        with suppress(sqlite3.DatabaseError):
            for (data,) in self._tables.execute("SELECT data FROM manifest"):
                self.manifest = json.loads(data)
        self.shapes = Shapes(self.manifest.get("shapes", ()))

    @classmethod
    def resume(cls, path: Path, revision: str) -> Self | None:
        """The records of the interrupted load with this revision, if they are still there."""
        if not path.exists():
            return None
        staged = cls(path)
        if staged.manifest.get("version") == _VERSION and staged.manifest["revision"] == revision:
            return staged
        staged.close()
        return None

    def close(self) -> None:
        self._tables.close()
        if self._work:
            self._work.unlink(missing_ok=True)

    def set_stored(self, rows: Iterable[tuple[Any, ...]]) -> None:
        """Take in (id, node id, hash, degree, counted) for each node in the database."""
        if self._work is None:
            self._work = self.path.with_name(f"work-{uuid.uuid4().hex}.db")
            self._tables.execute("ATTACH ? AS work", [self._work.resolve().as_uri()])
            self._tables.executescript(_WORK_SCHEMA)
        self._tables.execute("DELETE FROM stored")
        self._tables.executemany("INSERT INTO stored VALUES (?, ?, ?, ?, ?)", rows)
        self._tables.commit()
        records, edges = self._totals(f"count(*), total(staged.degree) {_PENDING}")
        (removals,) = self._totals(f"count(*) {_REMOVED}")
        (staged,) = self._totals("count(*) FROM staged")
        self.workload = Workload(records, edges, removals, staged - records)

    def count_new(self) -> list[int]:
        """The nodes, edges, values on nodes and values on edges of the records not yet stored."""
        values = "total(value_count), total(edge_values)"
        return self._totals(f"total(staged.counted), total(staged.degree), {values} {_NEW}")

    def count_stored(self) -> list[int]:
        """The nodes and the edges in the database."""
        return self._totals("total(counted), total(degree) FROM stored WHERE hash IS NOT NULL")

    def count_edge_values(self) -> int:
        return self._totals("total(edge_values) FROM staged")[0]

    @property
    def is_partial(self) -> bool:
        """Whether it holds only the records that may differ from the stored ones."""
        return self.manifest.get("removed") is not None

    def own_ids(self) -> list[str]:
        """For partial records: theirs, and those of the records that go."""
        return [*self._ids("FROM staged"), *self.manifest["removed"]]

    def target_ids(self) -> set[str]:
        rows = self._tables.execute("SELECT data FROM edges")
        return {edge.target for (data,) in rows for edge in _decode_edges(data)}

    def new_ids(self) -> Iterator[str]:
        return self._ids(_NEW)

    def kept_ids(self) -> Iterator[str]:
        return self._ids(f"{_BOTH} WHERE stored.hash IS NOT NULL")

    def changed_ids(self) -> Iterator[str]:
        return self._ids(f"{_PENDING} AND stored.hash IS NOT NULL")

    def removed_ids(self) -> Iterator[str]:
        return self._ids(_REMOVED)

    def has(self, id_: str) -> bool:
        return bool(self._tables.execute("SELECT 1 FROM staged WHERE id = ?", [id_]).fetchone())

    def record(self, id_: str) -> Record:
        node, edges = self._tables.execute(
            "SELECT nodes.data, edges.data FROM staged JOIN nodes ON nodes.rowid = staged.rowid "
            "JOIN edges ON edges.rowid = staged.rowid WHERE id = ?",
            [id_],
        ).fetchone()
        labels, properties = _decode_node(node)
        return Record(id_, labels, properties, _decode_edges(edges))

    def pending_nodes(self) -> Iterator[PendingNode]:
        """Start to write: list the records that differ from the stored ones, and give each node."""
        self._tables.executescript(f"""
            DROP TABLE IF EXISTS work.pending;
            CREATE TABLE work.pending AS
                SELECT staged.rowid AS position, id, staged.hash, staged.degree, node {_PENDING};
        """)
        rows = self._tables.execute(
            "SELECT id, hash, node, data FROM pending JOIN nodes ON nodes.rowid = position"
        )
        return (_pending_node(*row) for row in rows)

    def pending_edges(self) -> Iterator[PendingEdges]:
        """After `pending_nodes`: the edges of each record that its node alone did not finish."""
        rows = self._tables.execute(
            "SELECT id, hash, node IS NULL, data FROM pending JOIN edges ON edges.rowid = position "
            "WHERE degree > 0 OR node IS NOT NULL"
        )
        for id_, digest, is_new, data in rows:
            yield PendingEdges(id_, digest, is_new, _decode_edges(data))

    def ranges(self, weight: int) -> list[range]:
        """The positions of all records, in parts of about so many edges and kilobytes."""
        rows = self._tables.execute(
            "SELECT staged.rowid, 1 + degree + length(data) / 1000 FROM staged "
            "JOIN nodes ON nodes.rowid = staged.rowid ORDER BY staged.rowid"
        )
        return [range(own[0][0], own[-1][0] + 1) for own in batches(rows, itemgetter(1), weight)]

    def as_new(self, positions: range) -> Iterator[tuple[PendingNode, list[Edge]]]:
        rows = self._tables.execute(
            "SELECT id, hash, nodes.data, edges.data FROM staged "
            "JOIN nodes ON nodes.rowid = staged.rowid JOIN edges ON edges.rowid = staged.rowid "
            "WHERE staged.rowid >= ? AND staged.rowid < ?",
            (positions.start, positions.stop),
        )
        return ((_pending_node(id_, h, None, node), _decode_edges(e)) for id_, h, node, e in rows)

    def node_ids(self) -> dict[str, int]:
        """Neo4j's own for each stored record."""
        return dict(self._tables.execute("SELECT id, node FROM stored"))

    def _ids(self, selection: str) -> Iterator[str]:
        return (id_ for (id_,) in self._tables.execute(f"SELECT id {selection}"))

    def _totals(self, selection: str) -> list[int]:
        return [int(total) for total in self._tables.execute(f"SELECT {selection}").fetchone()]
