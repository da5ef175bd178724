"""CSV and TSV files: telling vertices from edges, with a header or none."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from clew.errors import InputError
from clew.loaders.network.rows import Cells, Columns, NetworkTable, noun
from clew.loaders.tables import TOP_ROWS, Row, cells_by_name, find_header, read_rows
from clew.progress import notice

_NAMES_VERTICES = re.compile(r"(?i)(?<![a-z])(vertices|vertex|nodes?|nodelist)(?![a-z])")
_NAMES_EDGES = re.compile(r"(?i)(?<![a-z])(edges?|edgelist|links?|relationships?)(?![a-z])")
_NAMES_NO_TYPE = re.compile(r"(?i)labels?|texts?|data|network|graph")
_TOTAL = re.compile(r"(?i)(grand )?(totals?|sum):?")
_AMOUNT = re.compile(r"[$€£]? ?(-?[0-9]+(\.[0-9]+)?) ?[$€£%]?")
_NUMBER = "0"


def names_vertices(path: Path) -> bool:
    return bool(_NAMES_VERTICES.search(path.name))


def names_edges(path: Path) -> bool:
    return bool(_NAMES_EDGES.search(path.name))


def type_from_name(path: Path) -> str | None:
    """`papers.csv` and `paper_nodes.csv` name a type; `nodes.csv` and `nodes-2.csv` do not."""
    stem = _NAMES_VERTICES.sub("", _NAMES_EDGES.sub("", path.name.partition(".")[0]))
    stem = re.sub(r"^[\W\d_]+|[\W\d_]+$", "", stem)
    return None if _NAMES_NO_TYPE.fullmatch(stem) else stem or None


def plain_table(path: Path, columns: Columns) -> tuple[NetworkTable, list[str]] | None:
    """The table and its column names, if those include an id, or a source and a target."""
    type_ = type_from_name(path)
    header = find_header(read_rows(path), lambda cells: columns.kind_of(cells, type_))
    if header is None or header.is_narrow:
        return None
    names = [cell.removeprefix("#").strip() for cell in header.cells]
    cells = _cells(path, names, _without_totals(path, header.line, header.below))
    if columns.kind_of(names, type_) == "vertices":
        return NetworkTable(f"{path}, line", "vertices", cells, type_, is_text=True), names
    # A lone edge list is named after its network, not after its relation.
    return NetworkTable(f"{path}, line", "edges", cells, is_text=True), names


def edge_table(
    path: Path, columns: Columns, types: Collection[str], guess: bool
) -> NetworkTable | None:
    """Edges between columns that are named after types. With `guess`, also a bare edge list."""
    rows = _uncommented_rows(path)
    if not (top := list(islice(rows, TOP_ROWS))):
        return None
    table = NetworkTable(f"{path}, line", "edges", (), is_text=True)
    if header := find_header(top, lambda cells: typed_ends(cells, types)):
        below = _without_totals(path, header.line, chain(header.below, rows))
        table.rows, table.type = _cells(path, header.cells, below), type_from_name(path)
        (source, source_type), (target, target_type) = typed_ends(header.cells, types)
        table.roles = {"source": [source], "target": [target]}
        table.end_types = source_type, target_type
        return table
    first = top[0]
    rows = chain([first], _without_totals(path, first.line, chain(top[1:], rows)))
    is_spaced = len(first.cells) == 1
    if is_spaced:
        rows = (Row(row.line, " ".join(row.cells).split()) for row in rows)
    cells = (first := next(rows)).cells
    if (
        not guess
        or len(cells) < 2
        or any(len(end) > 1 and columns.is_known(end) for end in cells[:2])
    ):
        return None
    if not any(map(columns.is_known, cells[2:])):
        if len(cells) > 3 or (len(cells) == 3 and not re.fullmatch(r"[\d.,eE+-]*", cells[2])):
            return None
        if is_spaced or any(cells[2:]) or not _is_header(path, first):
            table.rows = _cells(path, ["source", "target", "weight"], chain([first], rows))
            return table
    table.roles = {"source": cells[:1], "target": cells[1:2]}
    table.rows = _cells(path, cells, rows)
    return table


def _is_header(path: Path, first: Row) -> bool:
    """Whether two unknown words name the columns or are an edge. It is not left to a guess."""
    ends = first.cells[:2]
    if any(len(end) < 2 or _form(end) == _NUMBER for end in ends):
        return False
    forms, are_numbers, is_alone = set(map(_form, ends)), True, True
    for row in islice(_uncommented_rows(path), 1, None):
        below = set(map(_form, row.cells[:2]))
        if forms & below:
            notice(f"{path} has no header: line {first.line} ({', '.join(ends)}) is an edge.")
            return False
        are_numbers, is_alone = are_numbers and below == {_NUMBER}, False
    if are_numbers:
        return not is_alone
    raise InputError(
        f"{path}, line {first.line} ({', '.join(ends)}) may be a header or an edge, since no other "
        "line has these names. Make the first line a header that says source and target."
    )


def _form(id_: str) -> str:
    """The same for n1 and n23."""
    return re.sub(r"\d+", _NUMBER, id_)


def _uncommented_rows(path: Path) -> Iterator[Row]:
    return (row for row in read_rows(path) if not row.cells[0].startswith(("# ", "%")))


def _without_totals(path: Path, header_line: int, rows: Iterator[Row]) -> Iterator[Row]:
    """A spreadsheet's last row may sum up the others."""
    if (last := next(rows, None)) is None:
        return
    for row in rows:
        yield last
        last = row
    if _holds_totals(path, header_line, last):
        notice(f"{path}, line {last.line} is left out: it holds the totals of the rows above.")
    else:
        yield last


def _holds_totals(path: Path, header_line: int, last: Row) -> bool:
    """Its wording alone would not do: Total is also a company."""
    (_, title), *others = [(column, cell) for column, cell in enumerate(last.cells) if cell]
    if not _TOTAL.fullmatch(title) or not all(_amount(cell) is not None for _, cell in others):
        return False
    sums, count = defaultdict[int, float](float), 0
    for line, cells in read_rows(path):
        if header_line < line < last.line:
            count += 1
            for column, cell in enumerate(cells):
                sums[column] += _amount(cell) or 0
    stated = [(column, amount) for column, cell in others if (amount := _amount(cell))]
    return count > 1 and any(math.isclose(sums[column], amount) for column, amount in stated)


def _amount(cell: str) -> float | None:
    """Commas are ignored, which keeps a sum true for a column with fixed decimals too."""
    match = _AMOUNT.fullmatch(cell.replace(",", ""))
    return float(match[1]) if match else None


def typed_ends(header: Iterable[str], types: Collection[str]) -> list[tuple[str, str]]:
    """The first two columns that are named after a type or end in `_id`, each with its type."""
    known = {noun(name): name for name in types}
    ends = [
        (column, known.get(noun(column)) or column[:-3])
        for column in header
        if noun(column) in known or (not types and column.lower().endswith("_id"))
    ]
    return ends[:2] if len(ends) > 1 else []


def _cells(path: Path, header: list[str], rows: Iterable[Row]) -> Iterator[tuple[int, Cells]]:
    names = [name or f"column_{number}" for number, name in enumerate(header, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{path}: the header names the column {name!r} {count} times.")
    for row in rows:
        yield row.line, cells_by_name(path, names, row)
