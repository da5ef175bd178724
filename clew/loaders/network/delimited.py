"""CSV files and sheets: telling vertices from edges, with a header or none."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice

from clew.errors import InputError
from clew.loaders.network.names import name_of, names_vertices, type_from_name
from clew.loaders.network.rows import Cells, Columns, NetworkTable, Origin, RowKind, noun
from clew.loaders.network.totals import without_totals
from clew.loaders.network.values import split_words
from clew.loaders.tables import Row, Table, counts_rows, find_header, has_index, peek_top
from clew.loaders.tables.numbers import readings
from clew.progress import notice

_NUMBER = "0"
_INDEX = "<index>"
_BARE_COLUMNS = ("source", "target", "weight")


def plain_table(
    table: Table, rows: Iterable[Row], columns: Columns
) -> tuple[NetworkTable, list[str]] | None:
    """The table and its column names, if those include an id, or a source and a target."""
    name = name_of(table)
    type_ = type_from_name(name)
    top, rows = peek_top(rows)
    header = find_header(top, lambda cells: columns.kind_of(cells, type_))
    if header is None:
        return _unnamed_ids(table, top, rows, columns) if names_vertices(name) else None
    if header.is_narrow:
        return None
    names = [cell.removeprefix("#").strip() for cell in header.cells]
    if columns.kind_of(names, type_) == "vertices":
        return _below(table, "vertices", Row(header.line, names), rows, type_), names
    # A lone edge list is named after its network, not after its relation.
    return _below(table, "edges", Row(header.line, names), rows), names


def _unnamed_ids(
    table: Table, top: list[Row], rows: Iterable[Row], columns: Columns
) -> tuple[NetworkTable, list[str]] | None:
    """pandas and R write an index, and igraph the names, in place of a column of ids."""
    if not top[1:]:
        return None
    line, (first, *others) = top[0]
    roles = columns.roles("vertices", top[0].cells)
    if not (first or (counts_rows(row.cells[0] for row in top[1:]) and "name" in roles)):
        first = "id"
    elif "name" not in roles or columns.is_chosen("id"):
        return None
    header = Row(line, [first, *others])
    return _below(table, "vertices", header, rows, type_from_name(name_of(table))), header.cells


def typed_edge_table(table: Table, types: Collection[str]) -> NetworkTable | None:
    """Edges between columns that are named after types."""
    top, rows = peek_top(_uncommented(table.rows()))
    if not (header := find_header(top, lambda cells: typed_ends(cells, types))):
        return None
    type_ = type_from_name(name_of(table))
    edges = _below(table, "edges", Row(header.line, header.cells), rows, type_)
    (source, source_type), (target, target_type) = typed_ends(header.cells, types)
    edges.roles = {"source": [source], "target": [target]}
    edges.end_types = source_type, target_type
    return edges


def typed_ends(header: Iterable[str], types: Collection[str]) -> list[tuple[str, str]]:
    """The first two columns that are named after a type or end in `_id`, each with its type."""
    known = {noun(name): name for name in types}
    ends = [
        (column, known.get(noun(column)) or column[:-3])
        for column in header
        if noun(column) in known or (not types and column.lower().endswith("_id"))
    ]
    return ends[:2] if len(ends) > 1 else []


def split_at_spaces(table: Table) -> Table:
    """Without its comments. If its first row is one cell, spaces separate the cells."""
    first = next(_uncommented(table.rows()), None)
    if table.sheet or first is None or len(first.cells) > 1:
        return replace(table, rows=lambda: _uncommented(table.rows()))

    def rows() -> Iterator[Row]:
        for line, cells in _uncommented(table.rows()):
            if any(words := split_words(" ".join(cells))):
                yield Row(line, words)

    return replace(table, rows=rows, separator=" ")


def may_be_edges(first: Sequence[str], columns: Columns) -> bool:
    """Whether a table's first row can be an edge, or a header with the two ends in front."""
    if len(first) < 2 or any(len(end) > 1 and columns.is_known(end) for end in first[:2]):
        return False
    if len(first) == 2 or any(map(columns.is_known, first[2:])):
        return True
    return len(first) == 3 and bool(readings(first[2]) or re.fullmatch(r"[\d.,eE+-]*", first[2]))


def guessed_edge_table(table: Table, columns: Columns) -> NetworkTable | None:
    """Edges between the first two columns, with a header or none."""
    top, rows = peek_top(table.rows())
    if not top:
        return None
    first, is_spaced, skipped = top[0], table.separator == " ", int(has_index(top))
    cells = first.cells[skipped:]
    if is_spaced:
        table.log.format = "Table with spaces between its cells"
        if columns.kind_of(cells, None) == "edges" and all(len(cell) > 1 for cell in cells):
            return _below(table, "edges", first, rows)
        _check_is_no_adjacency_list(table, top)
    if not may_be_edges(cells, columns):
        return None
    has_header = skipped or any(map(columns.is_known, cells[2:]))
    if has_header or not (is_spaced or any(cells[2:]) or not _is_header(table, first)):
        edges = _below(table, "edges", first, rows)
        source, target, *_ = _names(first)[skipped:]
        edges.roles = {"source": [source], "target": [target]}
        return edges
    return _below(table, "edges", Row(0, list(_BARE_COLUMNS)), rows)


def _check_is_no_adjacency_list(table: Table, top: list[Row]) -> None:
    widths = [len(row.cells) for row in top]
    odd = [row for row in top if len(row.cells) not in (2, 3)]
    if len(set(widths)) > 2 or (len(set(widths)) == 2 and odd[1:]):
        raise InputError(
            f"{table.place(odd[0].line)} is not two names and a weight. If names have spaces, put "
            "commas between them. If this is an adjacency list, give it the suffix .adjlist."
        )


def _is_header(table: Table, first: Row) -> bool:
    """Whether two unknown words name the columns or are an edge. It is not left to a guess."""
    ends = first.cells[:2]
    if any(len(end) < 2 or _form(end) == _NUMBER for end in ends):
        return False
    forms, are_numbers, is_alone = set(map(_form, ends)), True, True
    place = f"{table.unit} {first.line} ({', '.join(ends)})"
    for row in islice(table.rows(), 1, None):
        below = set(map(_form, row.cells[:2]))
        if forms & below:
            notice(f"{table} has no header: {place} is an edge.")
            return False
        are_numbers, is_alone = are_numbers and below == {_NUMBER}, False
    if are_numbers:
        return not is_alone
    raise InputError(
        f"{table}, {place} may be a header or an edge, since no other {table.unit} has these "
        f"names. Make the first {table.unit} a header that says source and target."
    )


def _form(id_: str) -> str:
    """The same for n1 and n23."""
    return re.sub(r"\d+", _NUMBER, id_)


def _uncommented(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if not row.cells[0].startswith(("# ", "%")) and row.cells != ["#"])


def _names(header: Row) -> list[str]:
    return [name or f"column_{number}" for number, name in enumerate(header.cells, 1)]


def _below(
    table: Table, kind: RowKind, header: Row, rows: Iterable[Row], type_: str | None = None
) -> NetworkTable:
    """The rows below the header, of `rows` that start at the table's top."""
    names = _names(header)
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{table}: the header names the column {name!r} {count} times.")

    def below(rows: Iterable[Row]) -> Iterator[Row]:
        return dropwhile(lambda row: row.line <= header.line, rows)

    def numbered() -> Iterator[tuple[int, Cells]]:
        top, rest = peek_top(below(rows))
        is_indexed = has_index([header, *top])
        if is_indexed:
            names[0] = _INDEX
            table.log.leave_out("the first column", "it only numbers the rows")
        for number, cells in table.named_cells(names, without_totals(table, header.line, rest)):
            if is_indexed:
                del cells[_INDEX]
            yield number, cells

    def reread() -> Iterator[Cells]:
        for row in below(table.rows()):
            yield {n: cell for n, cell in zip(names, row.cells, strict=False) if n != _INDEX}

    origin = Origin.of(table)
    return NetworkTable(origin, kind, numbered(), type_, reread=reread, separator=table.separator)
