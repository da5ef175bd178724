"""Adjacency matrices: a row for each source, a column for each target, and weights in the cells."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from clew.errors import InputError
from clew.loaders.network.rows import LONE_VERTEX, Cells, Columns, NetworkTable, Origin
from clew.loaders.network.totals import TOTAL, amounts
from clew.loaders.network.values import as_name
from clew.loaders.tables import TOP_ROWS, Row, Table, name_key, peek_top
from clew.loaders.tables.numbers import readings

_NO_EDGE = re.compile(r"(?i)|-|na|nan|false|-?0+([.,]0*)?(e[+-]0+)?")
_EDGE = re.compile(r"(?i)x|true|1([.,]0*)?")
_CELLS_PER_SLIP = 9
_LEAST_EMPTY = 0.2
"""The share of empty cells that tells a two-mode matrix from any table of numbers."""


class _Shape(NamedTuple):
    first_line: int
    """Of the first row of weights."""
    margin: int
    """The number of empty columns in front."""
    corner: str
    targets: list[str]
    has_row_names: bool

    def split(self, rows: Iterable[Row]) -> Iterator[tuple[int, str, list[str]]]:
        """The line, the name and the weights of each row."""
        for index, (line, cells) in enumerate(row for row in rows if row.line >= self.first_line):
            if self.has_row_names:
                yield line, "".join(cells[self.margin : self.margin + 1]), cells[self.margin + 1 :]
            else:
                yield line, "".join(self.targets[index : index + 1]), cells[self.margin :]


class _Matrix(NamedTuple):
    corner: str
    sources: dict[str, int]
    """With the line of each."""
    targets: list[str]
    weights: dict[tuple[str, str], str]


def names_matrix(name: str) -> bool:
    return bool(re.search(r"(?i)matrix|adjacency|incidence", name))


def is_square(top: Sequence[Row], columns: Columns) -> bool:
    """Whether rows and columns stand for the same vertices. `top` are the table's first rows."""
    if not (shape := _shape(top)):
        return False
    if not shape.has_row_names:
        return not _has_known_names(shape, columns)
    names = {_key(name) for _, name, _ in shape.split(top)}
    targets = set(map(_key, shape.targets))
    is_corner_a_vertex = shape.corner and (readings(shape.corner) or _key(shape.corner) in targets)
    is_whole = len(top) < TOP_ROWS
    return not is_corner_a_vertex and (names == targets if is_whole else names <= targets)


def is_two_mode(top: Sequence[Row], columns: Columns) -> bool:
    """Also if only some vertices have both a row and a column, as in a pivot table of edges."""
    if not (shape := _shape(top)) or _has_known_names(shape, columns):
        return False
    rows = list(shape.split(top))
    weights = [cell for _, _, cells in rows for cell in cells]
    empty = sum(1 for cell in weights if _NO_EDGE.fullmatch(cell))
    is_sparse = empty >= _LEAST_EMPTY * len(weights)
    has_words = not any(readings(name) for _, name, _ in rows)
    if not shape.corner:
        return is_sparse or has_words
    is_first_row_an_edge = len(shape.targets) == 2 and readings(shape.targets[1])
    return is_sparse and (has_words or is_binary(top)) and not is_first_row_an_edge


def is_binary(top: Sequence[Row]) -> bool:
    """Whether it has only ticks, under names that are no numbers."""
    if not (shape := _shape(top)) or any(map(readings, shape.targets)):
        return False
    rows = shape.split(top)
    return all(_NO_EDGE.fullmatch(c) or _EDGE.fullmatch(c) for _, _, cells in rows for c in cells)


def has_each_row(table: Table) -> bool:
    """What `is_square` cannot see at the top. Numbered features look like a matrix there."""
    top, rows = peek_top(table.rows())
    shape = _shape(top)
    return shape is not None and sum(1 for _ in shape.split(rows)) == len(shape.targets)


def matrix_tables(table: Table, rows: Iterable[Row]) -> Iterator[NetworkTable]:
    """Of a table that `is_square` or `is_two_mode`. A symmetric matrix has one edge a pair."""
    origin = Origin.of(table)
    corner, sources, targets, edges = _matrix(origin, rows)
    is_one_mode = sources.keys() == set(targets)
    is_symmetric = is_one_mode and all(
        _are_equal(edges.get((b, a), ""), weight) for (a, b), weight in edges.items()
    )
    table.log.format += ", as a symmetric matrix" if is_symmetric else ", as an adjacency matrix"
    # Rows and columns that are numbered apart are different things, though the numbers recur.
    are_apart = not is_one_mode and all(map(str.isdecimal, [*sources, *targets]))
    end_types = (corner or "row", "column") if are_apart else ("", "")
    found: list[tuple[int, Cells]] = [
        (sources[a], {"<source>": a, "<target>": b, "<weight>": weight})
        for (a, b), weight in edges.items()
        if not (is_symmetric and sources[a] > sources[b])
    ]
    yield NetworkTable(
        origin,
        "edges",
        found,
        end_types=end_types,
        reread=lambda: (cells for _, cells in found),
        separator=table.separator,
    )
    for type_, names in zip(end_types, (sources, targets), strict=True):
        mentions = [(sources.get(name, 1), {LONE_VERTEX: name}) for name in names]
        yield NetworkTable(origin, "edges", mentions, end_types=(type_, ""))


def _matrix(origin: Origin, rows: Iterable[Row]) -> _Matrix:
    top, rows = peek_top(rows)
    shape = _shape(top)
    assert shape
    sources, weights = _read(origin, shape, rows)
    targets = list(shape.targets)
    last_row, last_column = next(reversed(sources), ""), len(targets) - 1
    by_row = ((s == last_row, t, weight) for (s, t), weight in weights.items())
    by_column = ((t == last_column, s, weight) for (s, t), weight in weights.items())
    if _holds_totals(last_row, by_row):
        origin.log.leave_out(f"the row {last_row}", "it holds totals")
        del sources[last_row]
    if _holds_totals(targets[-1], by_column):
        origin.log.leave_out(f"the column {targets.pop()}", "it holds totals")
    # R turns the column names "Ida Marsh" and "7" into Ida.Marsh and X7.
    if sources.keys() != set(targets) and list(map(_key, sources)) == list(map(_key, targets)):
        targets = list(sources)
    kept = ((s, t, w) for (s, t), w in weights.items() if s in sources and t < len(targets))
    return _Matrix(shape.corner, sources, targets, {(s, targets[t]): w for s, t, w in kept})


def _has_known_names(shape: _Shape, columns: Columns) -> bool:
    return any(len(name) > 1 and columns.is_known(name) for name in shape.targets)


def _read(
    origin: Origin, shape: _Shape, rows: Iterable[Row]
) -> tuple[dict[str, int], dict[tuple[str, int], str]]:
    """The line of each row's name, and the weights by row name and column number."""
    sources: dict[str, int] = {}
    weights = {}
    for line, name, cells in shape.split(rows):
        if name in sources:
            raise InputError(f"{origin} {line}: the matrix has a second row for {name!r}.")
        if not name or any(cells[len(shape.targets) :]):
            origin.skip(line, "the row has no name, or more cells than the matrix has columns")
            continue
        sources[name] = line
        for column, cell in enumerate(cells):
            if cell != "0" and not _NO_EDGE.fullmatch(cell):
                weights[name, column] = "1" if _EDGE.fullmatch(cell) else cell
    return sources, weights


def _shape(top: Sequence[Row]) -> _Shape | None:
    """None unless the table has nothing but weights, apart from names above and in front."""
    rows = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, top))
    if len(rows) < 2:
        return None
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    header, *body = (row.cells[margin:] for row in rows)
    while not header[-1]:
        header = header[:-1]
    is_whole = len(top) < TOP_ROWS
    # pandas numbers the rows and columns, and leaves the corner empty.
    is_named = not header[0] and all(map(str.__eq__, header[1:], (cells[0] for cells in body)))
    if not is_named and _has_empty_diagonal([header, *body], len(header), is_whole):
        return _Shape(rows[0].line, margin, "", list(map(str, range(len(header)))), False)
    if all(header) and _has_empty_diagonal(body, len(header), is_whole):
        return _Shape(rows[1].line, margin, "", header, False)
    # R's write.table leaves out the corner.
    is_short = header[0] and all(len(cells) == len(header) + 1 and cells[-1] for cells in body)
    corner, *targets = ["", *header] if is_short else header
    names = [cells[0] for cells in body]
    if len(targets) < 2 or not all(_are_names(each) for each in (names, targets)):
        return None
    weights = [cell for cells in body for cell in cells[1:]]
    # A few slips of the hand do not make it another kind of table.
    if sum(1 for cell in weights if not _is_weight(cell)) > len(weights) // _CELLS_PER_SLIP:
        return None
    return _Shape(rows[1].line, margin, corner, targets, True)


def _has_empty_diagonal(rows: Sequence[list[str]], width: int, is_whole: bool) -> bool:
    """Without names in front, nothing else tells a matrix from edges between numbers."""
    if width < 3 or len(rows) > width or (is_whole and len(rows) < width):
        return False
    return all(
        len(cells) == width and _NO_EDGE.fullmatch(cells[index]) and all(map(_is_weight, cells))
        for index, cells in enumerate(rows)
    )


def _are_names(names: Sequence[str]) -> bool:
    return all(names) and len(set(names)) == len(names)


def _is_weight(cell: str) -> bool:
    return bool(readings(cell) or _NO_EDGE.fullmatch(cell) or _EDGE.fullmatch(cell))


def _are_equal(a: str, b: str) -> bool:
    return a == b or not amounts(a).items().isdisjoint(amounts(b).items())


def _holds_totals(name: str, cells: Iterable[tuple[bool, object, str]]) -> bool:
    """`cells` has for each weight whether it is among the totals, and which sum it belongs to."""
    if name != "All" and not TOTAL.fullmatch(name):
        return False
    stated: dict[object, float] = {}
    sums: dict[object, float] = defaultdict(float)
    for is_total, place, weight in cells:
        for mark, amount in amounts(weight).items():
            if is_total:
                stated[place, mark] = amount
            else:
                sums[place, mark] += amount
    return 2 * sum(math.isclose(sums[key], amount) for key, amount in stated.items()) > len(stated)


def _key(name: str) -> str:
    return name_key(re.sub(r"^X(?=\d)", "", as_name(name)))
