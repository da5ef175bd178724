"""A large first load into an empty private database, through CSV and Neo4j's bulk importer."""

import math
import shutil
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from clew.cypher.batches import batches, overlapped
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.lease import Lease
from clew.cypher.staging import StagedRecords
from clew.cypher.store import Source
from clew.cypher.writer import node_properties
from clew.progress import stage
from clew.records import Properties

BULK_FROM = 1_500_000
"""With fewer nodes and relationships, the importer saves less time than a restart takes."""

Remainder = list[bytes]
"""What the importer cannot carry, in encoded batches: keys, each with the properties to set."""

_ARRAY_DELIMITER = "\x1f"
_OPTIONS = (
    "--id-type=integer",
    "--multiline-fields=true",
    f"--array-delimiter=U+{ord(_ARRAY_DELIMITER):04X}",
    "--max-off-heap-memory=500m",
    "--bad-tolerance=0",
)
_LEAST_BUFFER, _LONGEST_ROW = 1 << 18, 16 << 20
_MOST_FILES = 500
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean"}
_SIGNED = [str(byte if byte < 128 else byte - 256) for byte in range(256)]
_as_json_lines = msgspec.json.Encoder().encode_lines

_Row = Sequence[Any]


class UnsuitableError(Exception):
    """CSV cannot carry these records exactly, so they must go through the ordinary writer."""


def try_import(database: Database, source: Source, staged: StagedRecords) -> Remainder | None:
    """Write the source's nodes and relationships. None if the importer does not suit them.

    The importer fills a store beside the running one, which is replaced only if still empty.
    """
    is_large = staged.workload.records + staged.workload.edges >= BULK_FROM
    if database.server is None or not is_large or not is_empty(database):
        return None
    folder = staged.path.with_name("bulk")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        options, remainder = write_tables(staged, source, folder)
        with stage("Importing"):
            data = database.server.build_store(folder, ["import", "full", "neo4j", *options])
        if not is_empty(database):
            return None
        database.server.adopt_store(data)
        database.close()
        return remainder
    except UnsuitableError:
        return None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def finish_import(lease: Lease, source: Source, remainder: Remainder) -> None:
    def send(rows: bytes) -> None:
        lease.write([(query("write.set_by_key"), {"rows": msgspec.msgpack.decode(rows)})])

    lease.save(source)
    with stage("Finishing nodes", len(remainder)) as advance:
        for _ in overlapped(send, remainder, senders=2):
            advance(1)


def is_empty(database: Database) -> bool:
    checks = ("store.holds_data", "store.users_indexes", "store.users_constraints")
    return not any(database.read(query(name)) for name in checks)


def write_tables(
    staged: StagedRecords, source: Source, folder: Path
) -> tuple[list[str], Remainder]:
    """Write the CSV files. Returns the importer's options, and what is left to do after it."""
    tables, remainder, numbers = _Tables(folder), [], dict[str, int]()
    with stage("Preparing nodes", staged.workload.records) as advance:
        for nodes in batches(staged.pending_nodes(), lambda node: node.weight):
            rest = []
            for node in nodes:
                numbers[node.id] = number = len(numbers)
                properties = node_properties(source, node)
                if later := tables.add_node(number, node.labels, properties):
                    rest.append((properties["key"], later))
            remainder += [msgspec.msgpack.encode(rest)] if rest else []
            tables.flush()
            advance(len(nodes))
    with stage("Preparing relationships", staged.workload.edges) as advance:
        for records in batches(staged.pending_edges(), lambda r: len(r.edges)):
            groups: dict[tuple[Any, ...], list[_Row]] = defaultdict(list)
            for record in records:
                tail = numbers[record.id]
                for type_, target, own, written in map(msgspec.structs.astuple, record.edges):
                    row = (tail, numbers[target], *own.values())
                    groups[type_, not written, *own].append((*row, written) if written else row)
            for (type_, lacks_checksums, *names), rows in groups.items():
                columns = names if lacks_checksums else [*names, "_written"]
                tables.add_edges(type_, source.shapes.index((), names), columns, rows)
                advance(len(rows))
            tables.flush()
    return [*_OPTIONS, *tables.options()], remainder


class _Tables:
    """One file for each header, since a column has one type."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[str, ...], Path] = {}
        self._rows: dict[tuple[tuple[str, ...], _Row], list[_Row]] = defaultdict(list)
        """By their header, and the cells with which they all start."""
        self._longest = 0

    def options(self) -> list[str]:
        # Each file gets buffers of its own, and large ones cost more time than the import.
        buffer = f"--read-buffer-size={max(2 * self._longest, _LEAST_BUFFER)}"
        kinds = ("nodes" if ":ID" in header else "relationships" for header in self._files)
        paths = self._files.values()
        return [buffer, *(f"--{k}={path.name}" for k, path in zip(kinds, paths, strict=True))]

    def add_node(self, number: int, labels: Sequence[str], properties: Properties) -> Properties:
        """Returns what is to be set later. Until then, the hash 0 marks the node as unfinished."""
        cells = {name: _cell(value) for name, value in properties.items()}
        if later := {name: properties[name] for name, cell in cells.items() if cell is None}:
            later["_hash"], cells["_hash"] = properties["_hash"], _cell(0)
        if (label_cell := _cell(["Clew", *labels])) is None:
            raise UnsuitableError
        self._add((":LABEL", ":ID"), (label_cell[1],), (number,), cells)
        return later

    def add_edges(self, type_: str, shape: int, names: Sequence[str], rows: list[_Row]) -> None:
        """Each row holds the two ends and then the values."""
        fixed = (":TYPE", "_shape:long", ":START_ID", ":END_ID")
        kinds = [_plain_type(column) for column in list(zip(*rows, strict=True))[2:]]
        if all(kinds):
            columns = map("{}:{}".format, names, kinds)
            self._rows[(*fixed, *columns), (type_, shape)] += rows
            return
        for start, end, *values in rows:
            cells = dict(zip(names, map(_cell, values), strict=True))
            if None in cells.values():
                raise UnsuitableError
            self._add(fixed, (type_, shape), (start, end), cells)

    def _add(self, fixed: Sequence[str], shared: _Row, ids: _Row, cells: dict[str, Any]) -> None:
        columns = [f"{name}:{cell[0]}" for name, cell in cells.items() if cell]
        self._rows[(*fixed, *columns), shared].append((*ids, *[c[1] for c in cells.values() if c]))

    def flush(self) -> None:
        for (header, shared), rows in self._rows.items():
            start, lines = _csv_line(shared) + b",", _csv_lines(rows)
            self._longest = max(self._longest, len(start) + max(map(len, lines)))
            if self._longest > _LONGEST_ROW:
                raise UnsuitableError
            with self._file(header).open("ab") as file:
                file.write(start + (b"\n" + start).join(lines) + b"\n")
        self._rows.clear()

    def _file(self, header: tuple[str, ...]) -> Path:
        if header not in self._files:
            names = [column.rpartition(":")[0] for column in header]
            # These mean something in a header.
            has_marks = not {*chain(*names)}.isdisjoint(':(){}",\r\n')
            if has_marks or any(n != n.strip() for n in names) or len(self._files) == _MOST_FILES:
                raise UnsuitableError
            self._files[header] = self._folder / f"table{len(self._files)}.csv"
            self._files[header].write_bytes(",".join(header).encode() + b"\n")
        return self._files[header]


def _csv_lines(rows: list[_Row]) -> list[bytes]:
    """A row without escapes is the same in JSON, which is written five times as fast."""
    lines = _as_json_lines(rows)[1:-2].split(b"]\n[")
    return [
        _csv_line(row) if b"\\" in line else line for row, line in zip(rows, lines, strict=True)
    ]


def _csv_line(row: _Row) -> bytes:
    cells = ('"' + c.replace('"', '""') + '"' if type(c) is str else str(c).lower() for c in row)
    return ",".join(cells).encode()


def _plain_type(column: Sequence[Any]) -> str | None:
    """The importer's name for the one type of these values, if it reads them as they are."""
    kind, *others = set(map(type, column))
    if others or kind not in _TYPES:
        return None
    if kind is str and _is_unreadable("".join(column)):
        return None
    return _TYPES[kind] if kind is not float or all(map(math.isfinite, column)) else None


def _is_unreadable(text: str) -> bool:
    # The importer takes the second for the end of its input.
    return "\x00" in text or "\uffff" in text


def _cell(value: Any) -> tuple[str, Any] | None:
    """The importer's name for the value's type, and the value as it reads it, if it can."""
    kind = type(value)
    if kind is int or (kind is str and not _is_unreadable(value)):
        return _TYPES[kind], value
    if kind is bytes:
        return ("byte[]", _ARRAY_DELIMITER.join(map(_SIGNED.__getitem__, value))) if value else None
    if kind is not list:
        return (name, value) if (name := _plain_type([value])) else None
    # It drops an empty list, and the spaces around an item.
    if not (value and (name := _plain_type(value))):
        return None
    items = value if name == "string" else [str(item).lower() for item in value]
    if any(not item or item != item.strip() or _ARRAY_DELIMITER in item for item in items):
        return None
    return f"{name}[]", _ARRAY_DELIMITER.join(items)
