"""Joins each edge to its two vertices, on disk, and makes records of them."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from clew.errors import InputError
from clew.identity import checksums_by_name
from clew.ledger import digest
from clew.loaders.network.identity import NetworkIdentity, checksums_of, given_values, written
from clew.loaders.network.rows import VERTEX, EdgeRow, Origin, RowKind, VertexRow
from clew.loaders.network.vertices import StoredVertex, Vertices, decode, encode
from clew.loaders.tables import name_key
from clew.loaders.tables.numbers import as_number, is_number
from clew.progress import notice
from clew.reading import Reading
from clew.records import CONCEPT, Edge, Properties, Record, identifier

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -100000;
CREATE TABLE named (id TEXT, type TEXT, input INT, origin INT, number INT);
CREATE TABLE links (input INT, source INT, target INT, type TEXT, data BLOB);
CREATE TABLE listed (input INT, id TEXT, type TEXT, names BLOB);
CREATE TABLE ends (id TEXT, type TEXT, record TEXT, PRIMARY KEY (id, type)) WITHOUT ROWID;
CREATE TABLE edges (source TEXT, target TEXT, type TEXT, checksums TEXT, ordinal INT, data BLOB,
                    written TEXT, UNIQUE (source, target, type, checksums, ordinal));
"""
_ENDS = "SELECT id, type, min(rowid) FROM named GROUP BY id, type ORDER BY type = '', id"
_NAME_ENDS = """
UPDATE ends SET record = (SELECT record FROM vertices WHERE vertices.rowid = ends.record);
CREATE TABLE records_of_named (number INTEGER PRIMARY KEY, input INT, record TEXT);
INSERT INTO records_of_named
    SELECT named.rowid, input, record FROM named JOIN ends USING (id, type);
"""
_INPUT_ENDS = "SELECT input, record FROM records_of_named"
_INPUT_VERTICES = "SELECT input, record, names FROM listed JOIN vertices USING (id, type)"
_MISSING_ENDS = """
SELECT source FROM edges UNION SELECT target FROM edges EXCEPT SELECT record FROM vertices
"""
_GIVEN_EDGES = """
SELECT a.record, b.record, type, data, links.input FROM links
JOIN records_of_named a ON a.number = source JOIN records_of_named b ON b.number = target
WHERE type <> '' ORDER BY 1, 2, 3
"""
_ALL_EDGES = "SELECT source, target, type, ordinal, data, written FROM edges ORDER BY source"
_PARALLEL_EDGES = "SELECT data, written FROM edges WHERE (source, target, type) = (?, ?, ?)"
_MOST_NOTICES = 5

_Outgoing = tuple[str, Edge, int]
"""The id of the record that an edge leaves, the edge, and how many identical ones precede it."""


class Assembly:
    def __init__(
        self,
        tables: sqlite3.Connection,
        reading: Reading,
        prefix: str,
        inputs: Sequence[str],
        id_spaces: Mapping[str, Sequence[str]],
    ) -> None:
        """`prefix` goes before each type. `inputs` are the paths that this load reads.

        By the time of `join`, `id_spaces` has the types that each id space stands for.
        """
        self._tables, self._id_spaces = tables, id_spaces
        self._reading, self._ledger, self._prefix = reading, reading.ledger, prefix
        self._old_prefix: str = reading.stored.details.get("prefix", "")
        self._is_noting = reading.ledger.is_needed(inputs)
        self._origins: dict[str, int] = {}
        self._inputs = {path: number for number, path in enumerate(inputs)}
        self._ends: dict[int, dict[tuple[str, str], int | None]] = defaultdict(dict)
        """For each input, the row of `named` for each id and type at the end of an edge."""
        self._faults: Counter[str] = Counter()
        self.types: set[str] = set()
        tables.executescript(_SCHEMA)
        stored, self._vertices = reading.stored, Vertices(tables)
        self._vertices.add_stored(stored.nodes(("id", "name")), self._old_prefix, is_live=True)
        self._vertices.add_stored(stored.retired(), self._old_prefix or self._prefix, is_live=False)
        self._ledger.track(self._stored_things)
        if not self._ledger.is_full_load:
            self.types |= self._vertices.stored_types()

    def add(self, path: str, origin: Origin, items: Iterable[VertexRow | EdgeRow]) -> Counter[str]:
        """Take in a table of the input `path`, and return how many rows it has of each type."""
        origin_number = self._origins.setdefault(str(origin), len(self._origins))
        input_ = self._inputs[path]
        counts: Counter[str] = Counter()
        ends = self._ends[input_]

        def new_end(end: tuple[str, str], row: int) -> int | None:
            insert = "INSERT INTO named VALUES (?, ?, ?, ?, ?)"
            ends[end] = self._tables.execute(insert, (*end, input_, origin_number, row)).lastrowid
            return ends[end]

        def link(edge: EdgeRow) -> tuple[int, int | None, int | None, str, bytes]:
            source, target, data = edge[1:3], edge[3:5], encode(edge.properties)
            "".join(edge[1:6]).encode()  # A row that is skipped must leave no end behind.
            first = ends.get(source) or new_end(source, edge.number)
            return input_, first, ends.get(target) or new_end(target, edge.number), edge.type, data

        def links() -> Iterator[tuple[object, ...]]:
            for item in items:
                try:
                    if isinstance(item, VertexRow):
                        self._add_vertex(input_, origin, item)
                    else:
                        yield link(item)
                    counts[item.type] += 1
                except UnicodeEncodeError:
                    origin.skip(item.number, "a text is not valid Unicode")

        self._tables.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?)", links())
        return counts

    def _add_vertex(self, input_: int, origin: Origin, vertex: VertexRow) -> None:
        if not self._vertices.add(vertex):
            cause = f"the id {vertex.id!r} is repeated with other values, and the first ones count"
            self._report("repeated ids", f"{origin} {vertex.number}: {cause}.")
        self.types.add(vertex.type)
        if self._is_noting:
            names = dict.fromkeys(given_values(vertex.properties | {"id": vertex.id}))
            row = (input_, vertex.id, vertex.type, encode(names))
            self._tables.execute("INSERT INTO listed VALUES (?, ?, ?, ?)", row)

    def join(self) -> None:
        """Find each edge's ends, making a vertex of any that no table lists."""
        self._ends.clear()
        for id_, type_, link in self._tables.execute(_ENDS):
            row = self._end(id_, type_, link)
            self._tables.execute("INSERT INTO ends VALUES (?, ?, ?)", (id_, type_, row))
        for fault, count in self._faults.items():
            if count > _MOST_NOTICES:
                notice(f"There are {count:,} {fault} in all.")
        spellings: dict[str, str] = {}
        for type_ in sorted(self.types):
            if (first := spellings.setdefault(name_key(type_), type_)) != type_:
                notice(f"The types {first!r} and {type_!r} count as two. Is one a misspelling?")
        self._vertices.assign_keys(self._is_leaving, self._reading.stored.attached)
        self._tables.executescript(_NAME_ENDS)

    def _end(self, id_: str, type_: str, link: int) -> int | None:
        wanted = self._id_spaces.get(type_) or [type_]
        given = [vertex for each in wanted for vertex in self._vertices.given(id_, each)]
        kept = []
        if not self._ledger.is_full_load:
            kept = [vertex for each in wanted for vertex in self._vertices.stored(id_, each)]
        if given:
            kept = [old for old in kept if not (old.is_bare or self._is_leaving(old))]
        types = sorted({name for _, name in given} | {old.type for old in kept})
        if len(types) > 1:
            raise InputError(
                f"{self._location(link)}: the id {id_!r} belongs to the types "
                f"{' and '.join(types)}. Say which is meant, in columns "
                "named source_type and target_type, or name the two columns after their types."
            )
        if given:
            return given[0][0]
        if kept:
            return self._vertices.make(id_, kept[0].type, is_typed=True)
        type_ = wanted[0]
        if self.types and (not type_ or type_ in self.types):
            cause = f"no vertex has the id {id_!r}, so one is made"
            self._report("unknown ids", f"{self._location(link)}: {cause}.")
        only_type = next(iter(self.types)) if len(self.types) == 1 else VERTEX
        return self._vertices.make(id_, type_ or only_type, is_typed=bool(type_))

    def _is_leaving(self, old: StoredVertex) -> bool:
        """Whether a stored vertex goes, unless an input of this load supplies it again."""
        if self._ledger.is_full_load:
            return True
        thing = _vertex_digest(old.record) if old.name == old.id else _value_digest(old.record)
        return not self._reading.inputs.adding and self._ledger.is_read_again(thing)

    def records(self, numbers: Mapping[RowKind, set[str]]) -> Iterator[Record]:
        """`numbers` names the properties whose texts become numbers."""
        notes = [self._ledger.noting(path) for path in self._inputs] if self._is_noting else []
        self._note_vertices(notes)
        edges = self._given_edges(numbers["edges"], notes)
        if not self._ledger.is_full_load:
            edges = self._with_stored(edges)
        outgoing = groupby(edges, itemgetter(0))
        source, rows = next(outgoing, (None, iter(())))
        for record, id_, type_, given, kept in self._vertices:
            own = []
            if record == source:
                own = [self._prefixed(edge) if self._prefix else edge for _, edge, _ in rows]
                source, rows = next(outgoing, (None, rows))
            properties = {"id": id_, "name": id_, "aliases": []} | kept
            label = type_ if type_ == VERTEX else identifier(self._prefix + type_)
            labels = tuple(dict.fromkeys((label, VERTEX, CONCEPT)))
            yield Record(record, labels, properties | _typed(given, numbers["vertices"]), own)
        if self._ledger.is_full_load:
            self._ledger.settle()

    def _note_vertices(self, notes: list[Callable[[int], None]]) -> None:
        if notes:
            for input_, record, names in self._tables.execute(_INPUT_VERTICES):
                notes[input_](_vertex_digest(record))
                for name in decode(names):
                    notes[input_](_value_digest(record, name))
            for input_, record in self._tables.execute(_INPUT_ENDS):
                notes[input_](_vertex_digest(record))

    def _given_edges(
        self, numbers: set[str], notes: list[Callable[[int], None]]
    ) -> Iterator[_Outgoing]:
        """Identical rows of one file are separate edges; those of two files are the same ones."""
        paths, repeats = list(self._inputs), 0

        # Most rows repeat the values of others, if only as the weight 1.
        @lru_cache(maxsize=50_000)
        def read(data: bytes, input_: int) -> tuple[Properties, str, str]:
            properties = _typed(decode(data), numbers)
            sums = written(properties, paths[input_])
            return properties, sums, sums.partition(" ")[0]

        rows = self._tables.execute(_GIVEN_EDGES)
        for (source, target, type_), parallel in groupby(rows, itemgetter(0, 1, 2)):
            alike: dict[str, tuple[Edge, list[int]]] = {}
            for _, _, _, data, input_ in parallel:
                properties, sums, of_values = read(data, input_)
                edge = Edge(type_, target, properties, sums)
                alike.setdefault(of_values, (edge, []))[1].append(input_)
            for edge, inputs in alike.values():
                count = self._count(source, edge, inputs, notes)
                repeats += len(inputs) - count
                for ordinal in range(count):
                    yield source, edge, ordinal
        if repeats:
            notice(
                f"Edges that stand in more than one file, and are stored once: {repeats:,}. "
                "If they are different edges, give them an id or a date."
            )

    def _count(
        self, source: str, edge: Edge, inputs: list[int], notes: list[Callable[[int], None]]
    ) -> int:
        """How many edges these identical rows are."""
        if not notes:
            return len(inputs)
        if len(inputs) == 1:
            notes[inputs[0]](_edge_digest((source, edge, 0)))
            return 1
        rows = Counter(inputs)
        count = max(rows.values())
        # Format 1 stored an edge for each file. Those stay.
        while count < len(inputs) and self._ledger.was_supplied(
            _edge_digest((source, edge, count))
        ):
            count += 1
        for input_, own in rows.items():
            for ordinal in (*range(own), *range(max(rows.values()), count)):
                notes[input_](_edge_digest((source, edge, ordinal)))
        return count

    def _with_stored(self, given: Iterable[_Outgoing]) -> Iterator[_Outgoing]:
        """Add what the source's other inputs supplied."""
        keeps, adding = self._ledger.keeps, self._reading.inputs.adding
        self._insert_edges(given)
        self._ledger.settle()
        for record in self._reading.stored.records():
            if keeps(_vertex_digest(record.id)):
                kept = {
                    name: value
                    for name, value in given_values(record.properties).items()
                    if adding or keeps(_value_digest(record.id, name))
                }
                self._vertices.keep(record.id, kept)
            edges = [edge for edge in self._edges_of(record) if keeps(_edge_digest(edge))]
            self._insert_edges(self._not_updated(edges) if adding else edges)
        for (record,) in self._tables.execute(_MISSING_ENDS).fetchall():
            self._vertices.keep(record, {})
        rows = self._tables.execute(_ALL_EDGES)
        return ((s, Edge(type_, t, decode(data), w), n) for s, t, type_, n, data, w in rows)

    def _not_updated(self, stored: list[_Outgoing]) -> list[_Outgoing]:
        """Without those of which their own file has a newer row, by id or with another column."""
        kept = []
        groups: dict[tuple[str, str, str], list[_Outgoing]] = defaultdict(list)
        for outgoing in stored:
            source, edge, _ = outgoing
            if self._ledger.is_read_again(_edge_digest(outgoing)):
                groups[source, edge.target, edge.type].append(outgoing)
            else:
                kept.append(outgoing)
        for (source, target, type_), group in groups.items():
            rows = self._tables.execute(_PARALLEL_EDGES, (source, target, type_))
            new = [Edge(type_, target, decode(data), sums) for data, sums in rows]
            updated = dict(NetworkIdentity().pair_edges([edge for _, edge, _ in group], new))
            kept += [outgoing for n, outgoing in enumerate(group) if n not in updated]
        return kept

    def _insert_edges(self, edges: Iterable[_Outgoing]) -> None:
        self._tables.executemany(
            "INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (source, e.target, e.type, checksums_of(e), n, encode(e.properties), e.written)
                for source, e, n in edges
            ),
        )

    def _edges_of(self, record: Record) -> Iterator[_Outgoing]:
        seen: dict[tuple[str, ...], int] = defaultdict(int)
        for stored in record.edges:
            type_, sums = stored.type.removeprefix(self._old_prefix), checksums_of(stored)
            edge = Edge(type_, stored.target, stored.properties, stored.written or sums)
            yield record.id, edge, seen[type_, edge.target, sums]
            seen[type_, edge.target, sums] += 1

    def _stored_things(self) -> Iterator[int]:
        for record in self._reading.stored.records():
            yield _vertex_digest(record.id)
            yield from (_value_digest(record.id, n) for n in given_values(record.properties))
            yield from (_edge_digest(outgoing) for outgoing in self._edges_of(record))

    def _prefixed(self, edge: Edge) -> Edge:
        return replace(edge, type=identifier(self._prefix + edge.type))

    def _location(self, link: int) -> str:
        select = "SELECT origin, number FROM named WHERE rowid = ?"
        origin, number = self._tables.execute(select, [link]).fetchone()
        return f"{list(self._origins)[origin]} {number}"

    def _report(self, fault: str, message: str) -> None:
        self._faults[fault] += 1
        if self._faults[fault] <= _MOST_NOTICES:
            notice(message)


def _vertex_digest(record: str) -> int:
    return digest(record.encode(), is_content=False)


def _value_digest(record: str, name: str = "name") -> int:
    return digest(f"{record}\0{name}".encode())


def _edge_digest(outgoing: _Outgoing) -> int:
    """A file still holds a row whose weight has changed, if other values say which row it is."""
    source, edge, ordinal = outgoing
    sums = checksums_of(edge)
    others = _without_weight(tuple(edge.properties), sums) or sums
    thing = f"{source}\0{edge.type}\0{edge.target}\0{others}"
    return digest(thing.encode(), f"{sums}{ordinal}".encode())


@lru_cache(maxsize=50_000)
def _without_weight(names: tuple[str, ...], sums: str) -> str:
    by_name = checksums_by_name(names, sums)
    return "".join(value for name, value in by_name.items() if name != "weight")


def _typed(properties: Properties, numbers: set[str]) -> Properties:
    for name in numbers & properties.keys():
        if isinstance(text := properties[name], str) and is_number(text):
            properties[name] = as_number(text)
    return properties
