"""Whether a file looks like a part of a network, by its name and its start."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from clew.errors import InputError
from clew.loaders.files import suffix_of
from clew.loaders.heads import read_head
from clew.loaders.network import delimited, matrices
from clew.loaders.network.formats import NetworkFormat, network_format
from clew.loaders.network.json_graphs import content_tables, item_tables
from clew.loaders.network.names import name_of, names_edges, names_vertices, type_from_name
from clew.loaders.network.neo4j_tables import neo4j_header
from clew.loaders.network.rows import Columns, NetworkTable, Origin
from clew.loaders.tables import (
    TOP_ROWS,
    Row,
    Table,
    find_header,
    has_index,
    read_json_lines,
    read_tables,
)
from clew.progress import Notices, reporting_to
from clew.reading import FileLog

NetworkPart = Literal["graph", "edges", "vertices", "maybe edges"]

_SUREST_FIRST: tuple[NetworkPart, ...] = ("graph", "edges", "vertices", "maybe edges")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{},]')
_MOST_WORDS = 6


def network_part(path: Path) -> NetworkPart | None:
    """A "graph" can only be a network, and "maybe edges" load as edges only by a guess.

    A workbook is what the surest of its sheets is.
    """
    with reporting_to(Notices()), suppress(InputError, OSError):
        found = set(_parts(path)) if path.is_file() else set()
        return next((part for part in _SUREST_FIRST if part in found), None)
    return None


def _parts(path: Path) -> Iterable[NetworkPart | None]:
    origin = Origin(str(path), FileLog(path.name))
    match network_format(path):
        case None:
            return []
        case NetworkFormat.TABLE if suffix_of(path).endswith(("edges", "edgelist")):
            return ["graph"]
        case NetworkFormat.TABLE:
            return map(_table_part, read_tables(path))
        case NetworkFormat.JSON:
            content = _json_start(read_head(path))
            return _json_parts(content_tables(content, path.name, origin, Columns({})))
        case NetworkFormat.JSON_LINES:
            items = islice(read_json_lines(path), TOP_ROWS)
            return _json_parts(item_tables(items, path.name, origin, Columns({})))
        case NetworkFormat.GRAPHML:
            return ["graph"] if suffix_of(path) != ".xml" or "<graphml" in read_head(path) else []
    return ["graph"]


def _table_part(table: Table) -> NetworkPart | None:
    columns, type_ = Columns({}), type_from_name(name_of(table))
    top = list(islice(table.rows(), TOP_ROWS))
    # A sentence can have "from" and "to" between its commas, but what follows is no table.
    is_text = suffix_of(table.path) not in (".csv", ".tsv", ".tab") and not table.sheet
    if is_text and len({len(row.cells) for row in top[len(top) // 2 :]}) > 1:
        top = []
    if neo4j_header(top) or matrices.is_square(top, columns):
        return "graph"
    header = find_header(top, lambda cells: columns.kind_of(cells, type_))
    # A heading such as "Key" names no column.
    may_be_one_column = not is_text or names_vertices(table.path.name)
    if header and not header.is_narrow and (header.cells[1:] or may_be_one_column):
        return columns.kind_of(header.cells, type_)
    if find_header(top, lambda cells: delimited.typed_ends(cells, ())):
        return "maybe edges"
    top = list(islice(delimited.split_at_spaces(table).rows(), TOP_ROWS))
    if matrices.is_square(top, columns):
        return "graph"
    if matrices.is_two_mode(top, columns):
        return "graph" if matrices.is_binary(top) else "maybe edges"
    needs_proof = is_text and not names_edges(table.path.name)
    return "maybe edges" if top and _are_pairs(top, needs_proof) else None


def _are_pairs(top: list[Row], needs_proof: bool) -> bool:
    """Lines of two words may also be verse, or a list of names."""
    columns, skipped = Columns({}), int(has_index(top))
    rows = [row.cells[skipped:] for row in top]
    if columns.kind_of(rows[0], None) != "edges" and not delimited.may_be_edges(rows[0], columns):
        return False
    ends = [end for cells in rows for end in cells[:2]]
    is_regular = all(2 <= len(cells) <= max(3, len(rows[0])) for cells in rows)
    if not is_regular or any(len(end.split()) > _MOST_WORDS for end in ends):
        return False
    if not needs_proof:
        return True
    are_linked = not set(ends[::2]).isdisjoint(ends[1::2])
    has_weights = all(cells[2:] and re.search(r"\d$", cells[2]) for cells in rows[1:] or rows)
    are_codes = all(re.search(r"\d", end) for end in ends)
    has_punctuation = any(end.endswith(tuple(".!?:")) for end in ends)
    return not has_punctuation and (are_linked or has_weights or are_codes)


def _json_parts(tables: Iterable[NetworkTable]) -> Iterator[NetworkPart]:
    for table in tables:
        _, cells = next(iter(table.rows), (0, {}))
        if "<id>" in cells or "<source>" in cells:
            yield "graph"
        elif table.origin.unit in ("item", "line"):
            yield table.kind
        elif table.kind == "vertices" or Columns({}).kind_of(list(cells), None) == "edges":
            yield "graph"


def _json_start(text: str) -> Any:
    """The value of the text, which may be cut off. What follows its last comma is then left out."""
    closers: list[str] = []
    end, closing = 0, ""
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            closers.append("]" if token[0] == "[" else "}")
        elif token[0] in ("]", "}") and closers:
            closers.pop()
            if not closers:
                end, closing = token.end(), ""
        elif token[0] == "," and len(closers) < TOP_ROWS:
            end, closing = token.start(), "".join(reversed(closers))
    with suppress(ValueError, RecursionError):
        return json.loads(text[:end] + closing)
    return None
