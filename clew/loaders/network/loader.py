"""From files and frames to tables, and from those to records."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from clew.errors import InputError
from clew.inputs import MEMORY, as_text
from clew.loaders.folders import is_about_data, unwanted_uploads, walk
from clew.loaders.network import memory
from clew.loaders.network.assembly import Assembly
from clew.loaders.network.files import NetworkFile, what_is_needed
from clew.loaders.network.formats import has_known_suffix
from clew.loaders.network.identity import NetworkIdentity
from clew.loaders.network.neo4j_tables import header_files
from clew.loaders.network.recognition import network_part
from clew.loaders.network.row_reader import RowReader
from clew.loaders.network.rows import (
    Columns,
    NetworkTable,
    Origin,
    Roles,
    RowKind,
    check_all_met,
    chosen_roles,
)
from clew.progress import stage
from clew.reading import Reading
from clew.records import Record
from clew.results.sources import LEFT_OUT

_MOST_TYPES = 5
_MIXED = "_mixed_columns"
_ID_SPACES = "_id_spaces"

_Counts = Counter[tuple[str, str]]
"""The rows of each content, such as "vertices", and type."""


class _Input(NamedTuple):
    """A file, or all the data in memory."""

    path: str
    """By which the source knows it."""
    file: Path | None
    columns: Columns
    neighbours: Sequence[Path] = ()
    """All the files of its folder, if the user named that, or of its upload."""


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
        """Its subfolders are read only if it has no table or graph itself."""
        own = sorted(file for file in folder.iterdir() if not file.name.startswith((".", "~$")))
        is_data = (has_known_suffix(file) and not is_about_data(file) for file in own)
        return own if any(is_data) else walk(folder)

    def read(self, reading: Reading) -> Generator[Record, None, None]:
        details, chosen = reading.details, chosen_roles(self.columns)
        id_spaces = details.pop(_ID_SPACES, {})
        rows = RowReader({} if reading.ledger.is_full_load else id_spaces)
        prefix = details.get("prefix", "") if self.prefix is None else _checked(self.prefix)
        inputs = list(self._inputs(reading, chosen))
        with closing(sqlite3.connect(reading.scratch / "network.db")) as tables:
            paths = [each.path for each in inputs]
            assembly = Assembly(tables, reading, prefix, paths, rows.id_spaces)
            self._add_tables(inputs, rows, assembly, reading)
            check_all_met(chosen, (each.columns for each in inputs))
            with stage("Joining edges to vertices"):
                assembly.join()
            details["language"] = self.language or details.get("language", "en")
            had_integers = reading.ledger.is_full_load or details.get("_integer_ids", True)
            details["_integer_ids"] = rows.has_integer_ids and had_integers
            details.pop("prefix", None)
            if prefix:
                details["prefix"] = prefix
            if rows.id_spaces:
                details[_ID_SPACES] = rows.id_spaces
            with stage("Listing vertices and edges"):
                records = assembly.records(_numeric_properties(rows, reading))
                if (first := next(records, None)) is None:
                    named = ", ".join(map(str, self.files)) or "the data"
                    raise InputError(
                        f"There are no vertices or edges in {named}. {what_is_needed()}"
                    )
                yield first
                yield from records
            yield from reading.ledger.records()

    def _add_tables(
        self, inputs: list[_Input], rows: RowReader, assembly: Assembly, reading: Reading
    ) -> None:
        """Read all rows into the assembly, and log what each file or sheet held."""
        found: dict[int, tuple[Origin, _Counts]] = {}
        for each, table in self._tables(inputs, assembly.types, reading):
            counts = assembly.add(each.path, table.origin, rows.read(table, each.columns))
            _, total = found.setdefault(id(table.origin.log), (table.origin, Counter()))
            total.update({(_contents(table), type_): n for type_, n in counts.items()})
        for origin, total in found.values():
            origin.log.require_most(origin.name, total.total())
            origin.log.read_as = _in_words(total)
        for log in reading.logs:
            log.read_as = log.read_as or (LEFT_OUT if log.omissions else "no vertices or edges")

    def _inputs(self, reading: Reading, chosen: Roles) -> Iterator[_Input]:
        """A path is read as it was last time, and a new one with the columns named last."""
        inputs = reading.inputs
        usual = {r: names for r, names in inputs.latest().get("columns", {}).items() if names}

        def columns_of(path: str) -> Columns:
            earlier = inputs.remembered(path)
            roles = (usual if earlier is None else earlier.get("columns", {})) | chosen
            inputs.remember(path, {"columns": roles} if roles else {})
            return Columns(roles)

        if self.other_inputs:
            yield _Input(MEMORY, None, columns_of(MEMORY))
        seen = set()
        unwanted = unwanted_uploads(self.files, reading, lambda file: bool(network_part(file)))
        for named in self.files:
            root, files, neighbours = inputs.path_of(named), [named], []
            if named in unwanted:
                neighbours = list(self.files)
            if named.is_dir():
                columns_of(root)
                files = neighbours = self.members(named)
            for file in files:
                path = as_text(Path(root, file.relative_to(named)))
                if path not in seen:
                    seen.add(path)
                    yield _Input(path, file, columns_of(path), neighbours)

    def _tables(
        self, inputs: list[_Input], types: Collection[str], reading: Reading
    ) -> Iterator[tuple[_Input, NetworkTable]]:
        """`types` fills up as the tables are read, so those that need it come last."""
        last, headers_in = [], cache(header_files)
        for each in inputs:
            if each.file:
                headers = headers_in(each.file.parent)
                file = NetworkFile(each.file, each.columns, reading, each.neighbours, headers)
                yield from ((each, table) for table in file.plain_tables())
                last.append((each, file.other_tables(types)))
                continue
            for graph in self.graphs:
                yield from ((each, table) for table in memory.graph_tables(graph, reading))
            for table in memory.vertex_tables(self.vertices, each.columns, reading):
                yield each, table
            last.append((each, memory.edge_tables(self.edges, each.columns, types, reading)))
        for each, tables in last:
            yield from ((each, table) for table in tables)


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


def _in_words(found: _Counts) -> str:
    """Such as "vertices (3 paper, 2 author)"."""
    types: dict[str, list[str]] = defaultdict(list)
    for (contents, type_), count in found.most_common():
        if type_:
            types[contents].append(f"{count:,} {type_}")
    parts = []
    for contents, counts in types.items():
        shown = [*counts[:_MOST_TYPES], "…"] if len(counts) > _MOST_TYPES else counts
        parts.append(f"{contents} ({', '.join(shown)})")
    return ", ".join(parts) or ("vertices" if found else "")
