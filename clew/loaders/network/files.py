"""The tables of vertices and edges in one file, whatever its format."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from clew.errors import InputError, advice
from clew.loaders.network import delimited, gml, json_graphs, lists, matrices, pajek, xml_graphs
from clew.loaders.network.formats import NetworkFormat, has_known_suffix, network_format
from clew.loaders.network.names import name_of, names_edges, names_vertices
from clew.loaders.network.neo4j_tables import neo4j_tables
from clew.loaders.network.rows import Columns, NetworkTable, Origin
from clew.loaders.tables import Row, Table, name_key, peek_top, read_tables
from clew.reading import FileLog, Reading

_READERS: dict[NetworkFormat, Callable[[Path, Origin, Columns], Iterator[NetworkTable]]] = {
    NetworkFormat.JSON: json_graphs.json_tables,
    NetworkFormat.JSON_LINES: json_graphs.json_lines_tables,
    NetworkFormat.GRAPHML: xml_graphs.graphml_tables,
    NetworkFormat.GEXF: xml_graphs.gexf_tables,
    NetworkFormat.GML: gml.gml_tables,
    NetworkFormat.PAJEK: pajek.pajek_tables,
    NetworkFormat.SIF: lists.sif_tables,
    NetworkFormat.EDGE_LIST: lists.edge_list_tables,
    NetworkFormat.ADJACENCY_LIST: lists.adjacency_list_tables,
}
_SPLIT_COLUMNS = {"split", "role", "fold", "set"}
_FORMATS = (
    "The formats are CSV, TSV, workbooks, JSON, JSON Lines, GraphML, GEXF, GML, Pajek and SIF."
)
_NOTHING = "it holds neither vertices nor edges"


class NetworkFile:
    """`neighbours` are all the files of its folder, if the user named that, or of its upload."""

    def __init__(
        self,
        path: Path,
        columns: Columns,
        reading: Reading,
        neighbours: Sequence[Path],
        header_files: Mapping[str, Path],
    ) -> None:
        self._path, self._columns, self._reading = path, columns, reading
        self._neighbours, self._header_files = neighbours, header_files
        self._tables: list[Table] = []
        self._undecided: list[Table] = []
        self._is_used = False

    def plain_tables(self) -> Iterator[NetworkTable]:
        """Those whose format or header says what they hold."""
        path = self._path
        is_unknown = self._neighbours and (path.is_dir() or not has_known_suffix(path))
        format_ = None if is_unknown else network_format(path)
        if format_ is not NetworkFormat.TABLE:
            yield from self._graph_tables(format_)
            return
        self._tables = read_tables(path, self._reading.log)
        for table in self._tables:
            if (found := self._by_header(table)) is None:
                self._undecided.append(table)
            else:
                self._is_used = True
                yield from found

    def other_tables(self, types: Collection[str]) -> Iterator[NetworkTable]:
        """Those that are known by the `types` of the vertices, or by the shape of their rows."""
        for table in self._undecided:
            name = name_of(table)
            is_alone = not self._neighbours and len(self._tables) == 1
            # A workbook's name does not speak for a spare sheet.
            is_spare = self._is_used and name != table.sheet
            guess = is_alone or (names_edges(name) and not is_spare)
            if found := self._by_shape(table, types, guess):
                self._is_used = True
                yield from found
            else:
                is_needed = guess or (names_vertices(name) and not is_spare)
                self._leave_out(str(table), table.log, is_needed=is_needed)
        if not (self._is_used or self._neighbours):
            raise InputError(f"{self._path} holds neither vertices nor edges. {what_is_needed()}")

    def _graph_tables(self, format_: NetworkFormat | None) -> Iterator[NetworkTable]:
        path, log = self._path, self._reading.log(self._path.name)
        log.format = format_.value if format_ else ""
        if format_ in _READERS:
            for table in _READERS[format_](path, Origin(str(path), log), self._columns):
                self._is_used = True
                yield table
        elif format_ and self._neighbours[1:]:
            log.leave_out("all of it", "its format is not read")
            return
        elif format_:
            raise InputError(f"{path} is in the format {format_}, which is not read. {_FORMATS}")
        if not self._is_used:
            log.require_most(path, 0)
            is_needed = names_edges(path.name) or names_vertices(path.name)
            self._leave_out(str(path), log, is_needed=is_needed)

    def _by_header(self, table: Table) -> Iterator[NetworkTable] | None:
        top, rows = peek_top(table.rows())
        if neo4j := neo4j_tables(table, top, rows, self._columns, self._header_files):
            return neo4j
        if self._is_square(table, top):
            return matrices.matrix_tables(table, rows)
        if not (found := delimited.plain_table(table, rows, self._columns)):
            return None
        plain, header = found
        if plain.kind == "vertices" and self._is_about_vertices(table, header):
            table.log.leave_out("the table", "it has ids, but other tables hold the vertices")
            return iter(())
        return iter([plain])

    def _is_square(self, table: Table, top: Sequence[Row]) -> bool:
        return matrices.is_square(top, self._columns) and matrices.has_each_row(table)

    def _is_about_vertices(self, table: Table, header: Sequence[str]) -> bool:
        """Beside a table that is called the vertices, another with ids is about them."""
        if not (self._neighbours or self._tables[1:]) or names_vertices(name_of(table)):
            return False
        files = [file.name for file in self._neighbours if file != self._path]
        if any(map(names_vertices, [*files, *map(name_of, self._tables)])):
            return not (table.sheet and names_vertices(self._path.name))
        others = {name_key(column) for column in header} - {"", "id"}
        return bool(others) and others <= _SPLIT_COLUMNS

    def _by_shape(
        self, table: Table, types: Collection[str], guess: bool
    ) -> Iterator[NetworkTable] | None:
        if edges := delimited.typed_edge_table(table, types):
            return iter([edges])
        table = delimited.split_at_spaces(table)
        top, rows = peek_top(table.rows())
        is_expected = guess or len(self._neighbours) == 1 or matrices.names_matrix(name_of(table))
        if self._is_square(table, top) or (
            matrices.is_two_mode(top, self._columns) and (is_expected or matrices.is_binary(top))
        ):
            return matrices.matrix_tables(table, rows)
        edges = delimited.guessed_edge_table(table, self._columns) if guess else None
        return iter([edges]) if edges else None

    def _leave_out(self, name: str, log: FileLog, *, is_needed: bool) -> None:
        if is_needed:
            raise InputError(f"{name} holds neither vertices nor edges. {what_is_needed()}")
        log.leave_out("the folder" if self._path.is_dir() else "all of it", _NOTHING)


def what_is_needed() -> str:
    return (
        f"{_FORMATS} Vertices need a column named id, and edges two named source and target. "
    ) + advice("To name others, use {columns:id=NAME}, or {columns:source=NAME} and the like.")
