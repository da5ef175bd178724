"""A large first load into an empty private database, through CSV and Neo4j's bulk importer."""

import csv
import io
import math
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from clew.cypher.batches import BATCH_ROWS, batches
from clew.cypher.catalog import query
from clew.cypher.database import Database
from clew.cypher.lease import Lease
from clew.cypher.staging import StagedRecords
from clew.cypher.store import Source
from clew.cypher.writer import node_properties
from clew.progress import stage

BULK_FROM = 2_000_000
"""With fewer nodes and relationships, the importer saves less time than a restart takes."""

_ARRAY_DELIMITER = "\x1f"
_LONGEST_ROW = 16 << 20
_OPTIONS = (
    "--id-type=integer",
    "--multiline-fields=true",
    f"--array-delimiter=U+{ord(_ARRAY_DELIMITER):04X}",
    f"--read-buffer-size={_LONGEST_ROW}",
    "--max-off-heap-memory=1g",
    "--bad-tolerance=0",
)
_MOST_FILES = 500
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean"}
# The importer takes the last for the end of its input.
_UNREADABLE = ("\x00", "\uffff")
_SIGNED = [str(byte if byte < 128 else byte - 256) for byte in range(256)]


class UnsuitableError(Exception):
    """CSV cannot carry these records exactly, so they must go through the ordinary writer."""


def try_import(database: Database, source: Source, staged: StagedRecords) -> bool:
    """Write the source's nodes and relationships if the importer suits them. Say whether it did.

    The importer fills a store beside the running one, which is replaced only if still empty.
    """
    is_large = staged.workload.records + staged.workload.edges >= BULK_FROM
    if database.server is None or not is_large or not is_empty(database):
        return False
    folder = staged.path.with_name("bulk")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        arguments = ["import", "full", "neo4j", *_OPTIONS, *write_tables(staged, source, folder)]
        with stage("Importing"):
            data = database.server.build_store(folder, arguments)
        if not is_empty(database):
            return False
        database.server.adopt_store(data)
        database.close()
        return True
    except UnsuitableError:
        return False
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def finish_import(lease: Lease, source: Source) -> None:
    lease.save(source)
    after, values = source.prefix, source.shapes.parameters()
    with stage("Finishing nodes", sum(source.counts["nodes"].values())) as advance:
        while after is not None:
            rows = lease.run("write.finish_imported", after=after, limit=BATCH_ROWS, **values)
            after = rows[0][0]
            advance(BATCH_ROWS)


def is_empty(database: Database) -> bool:
    checks = ("store.holds_data", "store.users_indexes", "store.users_constraints")
    return not any(database.read(query(name)) for name in checks)


def write_tables(staged: StagedRecords, source: Source, folder: Path) -> list[str]:
    """Write the CSV files, and return the importer's options that name them."""
    tables = _Tables(folder)
    with stage("Preparing nodes", sum(source.counts["nodes"].values())) as advance:
        for nodes in batches(enumerate(staged.pending_nodes()), lambda item: item[1].weight):
            staged.note_created((node.id, str(number)) for number, node in nodes)
            for number, node in nodes:
                tables.add_node(number, node.labels, node_properties(source, node))
            tables.flush()
            advance(len(nodes))
    with stage("Preparing relationships", staged.workload.edges) as advance:
        for records in batches(staged.pending_edges(), lambda r: len(r.edges), 50_000):
            targets = staged.target_elements(records)
            groups: dict[tuple[Any, ...], list[Sequence[Any]]] = defaultdict(list)
            for record in records:
                for edge in record.edges:
                    row = (record.element, targets[edge.target], *edge.properties.values())
                    group = groups[edge.type, bool(edge.written), *edge.properties]
                    group.append((*row, edge.written) if edge.written else row)
            for (type_, has_checksums, *names), rows in groups.items():
                columns = [*names, "_written"] if has_checksums else names
                tables.add_edges(type_, columns, source.shapes.index((), names), rows)
                advance(len(rows))
            tables.flush()
    return [
        f"--{'nodes' if ':ID' in header else 'relationships'}={path.name}"
        for header, path in tables.files.items()
    ]


class _Tables:
    """One file for each header, since a column has one type."""

    def __init__(self, folder: Path) -> None:
        self.files: dict[tuple[str, ...], Path] = {}
        self._folder = folder
        self._rows: dict[tuple[str, ...], list[Sequence[Any]]] = defaultdict(list)

    def add_node(self, number: int, labels: Sequence[str], properties: dict[str, Any]) -> None:
        # The importer drops an empty list. The negative hash marks the node as unfinished.
        if [] in properties.values():
            properties["_hash"] *= -1
        self._add((":ID", ":LABEL"), (number, _array(["Clew", *labels])), properties)

    def add_edges(
        self, type_: str, names: Sequence[str], shape: int, rows: list[Sequence[Any]]
    ) -> None:
        """Each row holds the two ends and then the values."""
        fixed = (":TYPE", "_shape:long", ":START_ID", ":END_ID")
        kinds = [set(map(type, column)) for column in list(zip(*rows, strict=True))[2:]]
        if all(kind in ({str}, {int}) for kind in kinds):
            columns = (_column(n, _TYPES[k.pop()]) for n, k in zip(names, kinds, strict=True))
            self._rows[*fixed, *columns] += [(type_, shape, *row) for row in rows]
            return
        for start, end, *values in rows:
            if [] in values:
                raise UnsuitableError
            self._add(fixed, (type_, shape, start, end), dict(zip(names, values, strict=True)))

    def _add(self, fixed: Sequence[str], start: Sequence[Any], properties: dict[str, Any]) -> None:
        cells = [_cell(value) for value in properties.values()]
        columns = (_column(name, kind) for name, (kind, _) in zip(properties, cells, strict=True))
        self._rows[*fixed, *columns].append((*start, *(value for _, value in cells)))

    def flush(self) -> None:
        for header, rows in self._rows.items():
            text = io.StringIO()
            if header not in self.files:
                self.files[header] = self._folder / f"table{len(self.files)}.csv"
                csv.writer(text, lineterminator="\n").writerow(header)
            csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
            content = text.getvalue()
            is_too_large = len(content) > _LONGEST_ROW or len(self.files) > _MOST_FILES
            if is_too_large or any(mark in content for mark in _UNREADABLE):
                raise UnsuitableError
            with self.files[header].open("a", encoding="utf-8", newline="") as file:
                file.write(content)
        self._rows.clear()


def _column(name: str, kind: str) -> str:
    # These mean something in a header.
    if name != name.strip() or any(mark in name for mark in ':(){}",\r\n'):
        raise UnsuitableError
    return f"{name}:{kind}"


def _cell(value: Any) -> tuple[str, Any]:
    """The importer's name for the value's type, and the value as it reads it."""
    kind = type(value)
    if kind is bytes and value:
        return "byte[]", _ARRAY_DELIMITER.join(map(_SIGNED.__getitem__, value))
    if kind is list and len(set(map(type, value))) <= 1:
        item_type = _cell(value[0])[0] if value else "string"
        return f"{item_type}[]", _array([str(_cell(item)[1]) for item in value])
    if kind not in _TYPES or (kind is float and not math.isfinite(value)):
        raise UnsuitableError
    return _TYPES[kind], str(value).lower() if kind is bool else value


def _array(items: Sequence[str]) -> str:
    if any(not item or item != item.strip() or _ARRAY_DELIMITER in item for item in items):
        raise UnsuitableError
    return _ARRAY_DELIMITER.join(items)
