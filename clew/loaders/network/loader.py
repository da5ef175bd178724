"""From files and frames to tables, and from those to records."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_args

from clew.errors import InputError, advice
from clew.inputs import MEMORY, Inputs
from clew.loaders.files import unpacked_name
from clew.loaders.network import delimited, memory, structured
from clew.loaders.network.assembly import Assembly
from clew.loaders.network.identity import NetworkIdentity
from clew.loaders.network.rows import (
    Columns,
    NetworkTable,
    Roles,
    RowKind,
    RowReader,
    check_all_met,
    chosen_roles,
)
from clew.loaders.tables import name_key
from clew.progress import notice, stage
from clew.reading import Reading
from clew.records import Record

_DELIMITED = ("csv", "tsv", "tab", "txt", "edges", "edgelist", "nodes")
_STRUCTURED = {
    **dict.fromkeys(("graphml", "xml"), structured.graphml_tables),
    **dict.fromkeys(("jsonl", "ndjson"), structured.json_lines_tables),
    "json": structured.json_tables,
}
_SPLIT_COLUMNS = {"split", "role", "fold", "set"}
_MOST_TYPES = 5
_MIXED = "_mixed_columns"


class _Input(NamedTuple):
    """A file, or all the data in memory."""

    path: str
    """By which the source knows it."""
    file: Path | None
    columns: Columns
    neighbours: Sequence[Path] = ()
    """All the files of its folder, if the user named that."""


@dataclass
class NetworkLoader:
    files: Sequence[Path] = ()
    graphs: Sequence[Any] = ()
    vertices: Any = None
    edges: Any = None
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    language: str | None = None
    prefix: str | None = None
    kind = "network"
    identity = NetworkIdentity()

    @property
    def other_inputs(self) -> Sequence[str]:
        has_frames = self.vertices is not None or self.edges is not None
        return [MEMORY] if self.graphs or has_frames else []

    def members(self, folder: Path) -> list[Path]:
        return sorted(file for file in folder.iterdir() if not file.name.startswith((".", "~$")))

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        details, rows, chosen = reading.details, RowReader(), chosen_roles(self.columns)
        prefix = details.get("prefix", "") if self.prefix is None else _checked(self.prefix)
        inputs = list(self._inputs(reading.inputs, chosen))
        with closing(sqlite3.connect(reading.scratch / "network.db")) as tables:
            assembly = Assembly(tables, reading, prefix, [each.path for each in inputs])
            found = {each.path: Counter[tuple[str, str]]() for each in inputs}
            for each, table in self._tables(inputs, assembly.types):
                counts = assembly.add(each.path, table.origin, rows.read(table, each.columns))
                found[each.path].update({(_contents(table), t): n for t, n in counts.items()})
            check_all_met(chosen, (each.columns for each in inputs))
            for each in inputs:
                if each.file:
                    reading.log(each.file.name).read_as = _in_words(found[each.path])
            with stage("Joining edges to vertices"):
                assembly.join()
            details["language"] = self.language or details.get("language", "en")
            had_integers = reading.ledger.is_full_load or details.get("_integer_ids", True)
            details["_integer_ids"] = rows.has_integer_ids and had_integers
            details.pop("prefix", None)
            if prefix:
                details["prefix"] = prefix
            records = assembly.records(_numeric_properties(rows, reading))
            if (first := next(records, None)) is None:
                named = ", ".join(map(str, self.files)) or "the data"
                raise InputError(f"There are no vertices or edges in {named}. {_what_is_needed()}")
            yield first
            yield from records
            yield from reading.ledger.records()

    def _inputs(self, inputs: Inputs, chosen: Roles) -> Iterator[_Input]:
        """A path is read as it was last time, and a new one with the columns named last."""
        usual = {r: names for r, names in inputs.latest().get("columns", {}).items() if names}

        def columns_of(path: str) -> Columns:
            earlier = inputs.remembered(path)
            roles = (usual if earlier is None else earlier.get("columns", {})) | chosen
            inputs.remember(path, {"columns": roles} if roles else {})
            return Columns(roles)

        if self.other_inputs:
            yield _Input(MEMORY, None, columns_of(MEMORY))
        seen = set()
        for named in self.files:
            root, files, neighbours = inputs.path_of(named), [named], []
            if named.is_dir():
                columns_of(root)
                files = neighbours = self.members(named)
            for file in files:
                path = str(Path(root, file.name)) if neighbours else root
                if path not in seen:
                    seen.add(path)
                    yield _Input(path, file, columns_of(path), neighbours)

    def _tables(
        self, inputs: list[_Input], types: Collection[str]
    ) -> Iterator[tuple[_Input, NetworkTable]]:
        """`types` fills up as the tables are read, so those that need it come last."""
        undecided = []
        for each in inputs:
            is_empty = True
            for table in self._plain_tables(each):
                is_empty = False
                yield each, table
            if is_empty or each.file is None:
                undecided.append(each)
        for each in undecided:
            if each.file is None:
                yield from ((each, t) for t in memory.edge_tables(self.edges, each.columns, types))
            elif edges := _edge_table(each.file, each.columns, types, not each.neighbours):
                yield each, edges

    def _plain_tables(self, each: _Input) -> Iterator[NetworkTable]:
        if each.file:
            yield from _plain_tables(each.file, each.columns, each.neighbours)
        else:
            for graph in self.graphs:
                yield from memory.graph_tables(graph)
            yield from memory.vertex_tables(self.vertices, each.columns)


def _numeric_properties(rows: RowReader, reading: Reading) -> dict[RowKind, set[str]]:
    """A column that is text in the source's other files stays text."""
    earlier = reading.details.pop(_MIXED, {})
    numeric = {}
    for kind in get_args(RowKind):
        numbers, others = rows.numbers[kind], rows.others[kind]
        mixed = numbers & others
        if not reading.ledger.is_full_load:
            mixed.update(earlier.get(kind, ()))
        numeric[kind] = numbers - others - mixed
        if mixed:
            reading.details.setdefault(_MIXED, {})[kind] = sorted(mixed)
    return numeric


def _checked(prefix: str) -> str:
    if prefix and not re.fullmatch(r"[^\W\d_]\w{0,30}", prefix):
        raise InputError(f"{prefix!r} cannot be a prefix. Use a letter, then letters, digits or _.")
    return prefix


def _contents(table: NetworkTable) -> str:
    return f"edges from {' to '.join(table.end_types)}" if all(table.end_types) else table.kind


def _in_words(found: Counter[tuple[str, str]]) -> str:
    """Such as "vertices (3 paper, 2 author)"."""
    types: dict[str, list[str]] = defaultdict(list)
    for (contents, type_), count in found.most_common():
        types[contents].append(f"{count:,} {type_}")
    parts = []
    for contents, counts in types.items():
        shown = [*counts[:_MOST_TYPES], "…"] if len(counts) > _MOST_TYPES else counts
        parts.append(f"{contents} ({', '.join(shown)})")
    return ", ".join(parts) or "left out, with no vertices or edges"


def _edge_table(
    path: Path, columns: Columns, types: Collection[str], is_named: bool
) -> NetworkTable | None:
    guess = is_named or delimited.names_edges(path)
    can_be_table = _format(path) in _DELIMITED or (is_named and _format(path) not in _STRUCTURED)
    if can_be_table and (edges := delimited.edge_table(path, columns, types, guess)):
        return edges
    if guess or delimited.names_vertices(path):
        raise InputError(f"{path} holds neither vertices nor edges. {_what_is_needed()}")
    notice(f"{path} is left out: it holds neither vertices nor edges.")
    return None


def _format(path: Path) -> str:
    if path.is_dir():
        return "folder"
    return unpacked_name(path).lower().rpartition(".")[2]


def _plain_tables(
    path: Path, columns: Columns, neighbours: Sequence[Path]
) -> Iterator[NetworkTable]:
    """The tables of a file whose format or header says what they hold."""
    if _format(path) in _STRUCTURED:
        yield from _STRUCTURED[_format(path)](path, columns)
        return
    if neighbours and _format(path) not in _DELIMITED:
        return
    if not (found := delimited.plain_table(path, columns)):
        return
    table, header = found
    if neighbours and table.kind == "vertices" and not delimited.names_vertices(path):
        # Beside a file that is called the vertices, another with ids is about them.
        if any(map(delimited.names_vertices, neighbours)):
            return
        others = {name_key(column) for column in header} - {"", "id"}
        if others and others <= _SPLIT_COLUMNS:
            return
    yield table


def _what_is_needed() -> str:
    return (
        "The formats are CSV, TSV, JSON, JSON Lines and GraphML. Vertices need a column named id, "
        "and edges two named source and target. "
    ) + advice("To name others, use {columns:id=NAME}, or {columns:source=NAME} and the like.")
