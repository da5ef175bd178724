"""Data frames and networkx graphs. Neither library is imported: both are known by their methods."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from clew.errors import InputError
from clew.loaders.network.delimited import typed_ends
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Origin, RowKind
from clew.reading import Reading

_ROWS_AT_A_TIME = 50_000


def graph_tables(graph: Any, reading: Reading) -> Iterator[NetworkTable]:
    vertices = ({**data, "<id>": id_} for id_, data in graph.nodes(data=True))
    edges = ({**data, "<source>": a, "<target>": b} for a, b, data in graph.edges(data=True))
    origin = _origin(reading, "The graph", "networkx graph")
    yield NetworkTable(origin.counting("node"), "vertices", _numbered(vertices))
    yield NetworkTable(origin.counting("edge"), "edges", _numbered(edges))


def vertex_tables(frames: Any, columns: Columns, reading: Reading) -> Iterator[NetworkTable]:
    """One frame, or one for each type. Where no column holds the ids, the index does."""
    for type_, frame in _keyed(frames, "vertices"):
        origin = _origin(reading, f"The frame of {type_ or 'vertices'}", "data frame")
        found = columns.roles("vertices", map(str, frame.columns), type_)
        is_counted = type(frame.index).__name__ == "RangeIndex" and frame.index.name is None
        if "id" not in found and not (is_counted and "name" in found):
            frame = frame.copy(deep=False)
            frame["<id>"] = frame.index
        yield NetworkTable(origin, "vertices", _numbered(_frame_rows(frame)), type_)


def edge_tables(
    frames: Any, columns: Columns, types: Collection[str], reading: Reading
) -> Iterator[NetworkTable]:
    """One frame, or one for each relation or each (source type, relation, target type)."""
    for key, frame in _keyed(frames, "edges"):
        if isinstance(key, tuple) and len(key) != 3:
            raise InputError(f"{key!r} is not (source type, relation, target type).")
        first, type_, last = key if isinstance(key, tuple) else ("", key, "")
        header = [str(column) for column in frame.columns]
        origin = _origin(reading, f"The frame of {type_ or 'edges'}", "data frame")
        table = NetworkTable(origin, "edges", _numbered(_frame_rows(frame)), type_, (first, last))
        if columns.kind_of(header, None) != "edges":
            ends = typed_ends(header, {first, last} if first else types)
            if first and ends and ends[0][1] != first:
                ends.reverse()
            if ends and not first:
                table.end_types = ends[0][1], ends[1][1]
            names = [column for column, _ in ends] or header
            if len(names) < 2:
                raise InputError(f"{origin.name} needs two columns of ids.")
            table.roles = {"source": names[:1], "target": names[1:2]}
        yield table


def _origin(reading: Reading, name: str, format_: str) -> Origin:
    log = reading.log(name)
    log.format = format_
    return Origin(name, log, "row")


def _keyed(frames: Any, kind: RowKind) -> Iterator[tuple[Any, Any]]:
    if frames is None:
        return
    for key, frame in frames.items() if isinstance(frames, Mapping) else [(None, frames)]:
        if not hasattr(frame, "iloc"):
            raise InputError(
                f"Give {kind} as a pandas data frame or a dict of them, not as "
                f"{type(frame).__name__}."
            )
        yield key, frame


def _frame_rows(frame: Any) -> Iterator[Cells]:
    for start in range(0, len(frame), _ROWS_AT_A_TIME):
        part = frame.iloc[start : start + _ROWS_AT_A_TIME].astype(object)
        yield from part.where(part.notna(), None).to_dict("records")


def _numbered(rows: Iterable[Mapping[Any, Any]]) -> Iterator[tuple[int, Cells]]:
    for number, cells in enumerate(rows, 1):
        # numpy's numbers and arrays have `tolist`.
        yield number, {str(k): v.tolist() if hasattr(v, "tolist") else v for k, v in cells.items()}
