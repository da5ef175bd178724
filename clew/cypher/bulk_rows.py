"""Staged records as the lines of CSV that Neo4j's bulk importer reads."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_64_intdigest

from clew.cypher.staging import StagedRecords
from clew.cypher.store import Source
from clew.cypher.writer import node_properties
from clew.records import Properties

ARRAY_DELIMITER = "\x1f"

Header = tuple[str, ...]
_Row = Sequence[Any]

_SPARE_BITS = 8
"""The importer's ids have 56 bits."""
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean"}
_SIGNED = [str(byte if byte < 128 else byte - 256) for byte in range(256)]
_as_json_lines = msgspec.json.Encoder().encode_lines


class UnsuitableError(Exception):
    """CSV cannot carry these records exactly, so they must go through the ordinary writer."""


class CsvPart(NamedTuple):
    lines: list[tuple[Header, bytes]]
    """A column has one type, so there can be many headers."""
    longest: int
    """In bytes, of any line."""
    numbers: list[int]
    """What stands for each of its nodes. Being a hash of the id, it needs no other part."""
    remainder: list[tuple[str, Properties]]
    """Keys, each with the properties that the importer cannot carry."""


def csv_part(job: tuple[Path, Source, range]) -> CsvPart:
    """Of the records at some positions of the staged file."""
    path, source, positions = job
    rows, numbers, remainder = _Rows(), [], []
    edges: dict[tuple[Any, ...], list[_Row]] = defaultdict(list)
    with closing(StagedRecords(path)) as staged:
        for node, outgoing in staged.as_new(positions):
            numbers.append(tail := xxh3_64_intdigest(node.id.encode()) >> _SPARE_BITS)
            properties = node_properties(source, node)
            if later := rows.add_node(tail, node.labels, properties):
                remainder.append((properties["key"], later))
            for type_, target, own, written in map(msgspec.structs.astuple, outgoing):
                row = (tail, xxh3_64_intdigest(target.encode()) >> _SPARE_BITS, *own.values())
                edges[type_, not written, *own].append((*row, written) if written else row)
    for (type_, lacks_checksums, *names), alike in edges.items():
        columns = names if lacks_checksums else [*names, "_written"]
        rows.add_edges(type_, source.shapes.index((), names), columns, alike)
    texts, longest = [], 0
    for (header, shared), alike in rows.items():
        start, lines = _csv_line(shared) + b",", _csv_lines(alike)
        longest = max(longest, len(start) + max(map(len, lines)))
        texts.append((header, start + (b"\n" + start).join(lines) + b"\n"))
    return CsvPart(texts, longest, numbers, remainder)


class _Rows(dict[tuple[Header, _Row], list[_Row]]):
    """By their header, and the cells with which they all start."""

    def __missing__(self, key: tuple[Header, _Row]) -> list[_Row]:
        return self.setdefault(key, [])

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
            self[(*fixed, *columns), (type_, shape)] += rows
            return
        for start, end, *values in rows:
            cells = dict(zip(names, map(_cell, values), strict=True))
            if None in cells.values():
                raise UnsuitableError
            self._add(fixed, (type_, shape), (start, end), cells)

    def _add(self, fixed: Sequence[str], shared: _Row, ids: _Row, cells: dict[str, Any]) -> None:
        columns = [f"{name}:{cell[0]}" for name, cell in cells.items() if cell]
        self[(*fixed, *columns), shared].append((*ids, *[c[1] for c in cells.values() if c]))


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
        return ("byte[]", ARRAY_DELIMITER.join(map(_SIGNED.__getitem__, value))) if value else None
    if kind is not list:
        return (name, value) if (name := _plain_type([value])) else None
    # It drops an empty list, and the spaces around an item.
    if not (value and (name := _plain_type(value))):
        return None
    items = value if name == "string" else [str(item).lower() for item in value]
    if any(not item or item != item.strip() or ARRAY_DELIMITER in item for item in items):
        return None
    return f"{name}[]", ARRAY_DELIMITER.join(items)
