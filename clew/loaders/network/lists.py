"""Lines of names: Cytoscape's SIF, and networkx's edge lists and adjacency lists."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from clew.errors import InputError
from clew.loaders.heads import read_head
from clew.loaders.network.formats import check_whole_size
from clew.loaders.network.rows import LONE_VERTEX, Cells, Columns, NetworkTable, Origin
from clew.loaders.tables import read_lines

_DELIMITERS = "\t ,;|"
_WITH_DATA = re.compile(rf"(.*?)([{_DELIMITERS}])(\{{(?:'.*)?\}})")
_DEGREE = re.compile(rf"(.+)[{_DELIMITERS}]([0-9]{{1,12}})")
_NUMPY_VALUE = re.compile(r"np\.\w+\(('[^']*'|[^()]*)\)|np\.(True|False)_")
_LONGEST_DATA = 1 << 20
_SPACES_IN_NAMES = "If names have spaces, write the file with another delimiter, or as GraphML"

_Lines = Iterable[tuple[int, str]]
_Rows = Iterator[tuple[int, Cells]]


def sif_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    """A source, a relation and any number of targets. With tabs, names can have spaces."""
    delimiter = "\t" if "\t" in read_head(path) else None

    def rows() -> _Rows:
        for index, (number, line) in enumerate(_lines(path)):
            words = [word for part in line.split(delimiter) if (word := part.strip())]
            if index == 0 and [word.lower() for word in words[::2]] == ["source", "target"]:
                continue  # Hetionet's has a header.
            if len(words) == 1:
                yield number, {LONE_VERTEX: words[0]}
            elif len(words) == 2:
                origin.skip(number, "there is no target")
            for target in words[2:]:
                yield number, {"<source>": words[0], "<edge_type>": words[1], "<target>": target}

    yield NetworkTable(origin, "edges", rows())


def edge_list_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    """Two names and a Python dictionary."""

    def rows() -> _Rows:
        for number, line in _lines(path):
            names, delimiter, data = _with_data(line) or (line, None, "{}")
            if len(ends := names.split(delimiter)) == 2:
                yield from _edge(origin, number, ends[0].strip(), ends[1].strip(), data)
            else:
                origin.skip(number, f"an edge needs two names, not {len(ends)}. {_SPACES_IN_NAMES}")

    yield NetworkTable(origin, "edges", rows())


def adjacency_list_tables(path: Path, origin: Origin, columns: Columns) -> Iterator[NetworkTable]:
    """A vertex and its neighbours in one line, or its degree and a line for each neighbour."""
    check_whole_size(path)
    lines = list(_lines(path))
    has_data = any(_with_data(line) for _, line in lines)
    if has_data or all(line.endswith(" 0") for _, line in lines):
        yield NetworkTable(origin, "edges", _multiline_rows(origin, lines))
    else:
        is_from_networkx = "\n# GMT " in read_head(path)
        delimiter = _delimiter(origin, [line for _, line in lines], is_from_networkx)
        yield NetworkTable(origin, "edges", _adjacency_rows(lines, delimiter))


def _delimiter(origin: Origin, lines: Sequence[str], is_from_networkx: bool) -> str:
    """networkx starts one line with each vertex, which shows whether names were cut apart."""
    found = [each for each in _DELIMITERS if any(each in line for line in lines)] or [" "]
    for delimiter in found:
        rows = [line.split(delimiter) for line in lines]
        sources = {row[0] for row in rows}
        if len(sources) == len(rows) and all(sources.issuperset(row) for row in rows):
            return delimiter
    if is_from_networkx:
        raise InputError(f"{origin.name}: its names cannot be told apart. {_SPACES_IN_NAMES}.")
    return min(found, key=" ".__eq__)


def _adjacency_rows(lines: _Lines, delimiter: str) -> _Rows:
    for number, line in lines:
        source, *targets = map(str.strip, line.split(delimiter))
        yield number, {LONE_VERTEX: source}
        yield from ((number, {"<source>": source, "<target>": t}) for t in targets if t)


def _multiline_rows(origin: Origin, lines: _Lines) -> _Rows:
    source, left = "", 0
    for number, line in lines:
        if left and (neighbour := _with_data(line)):
            left -= 1
            yield from _edge(origin, number, source, neighbour[0], neighbour[2])
        elif not left and (vertex := _DEGREE.fullmatch(line)):
            source, left = vertex[1], int(vertex[2])
            yield number, {LONE_VERTEX: source}
        else:
            wanted = f"a neighbour of {source!r}" if left else "a name and a number of neighbours"
            raise InputError(f"{origin} {number}: expected {wanted}.")
    if left:
        raise InputError(f"{origin.name} ends before the last neighbour of {source!r}.")


def _with_data(line: str) -> tuple[str, str, str] | None:
    """The names, the delimiter and the dictionary."""
    match = _WITH_DATA.fullmatch(line) if line.endswith("}") else None
    return (match[1], match[2], match[3]) if match else None


def _edge(origin: Origin, number: int, source: str, target: str, data: str) -> _Rows:
    if len(data) > _LONGEST_DATA or (cells := _dictionary(data)) is None:
        origin.skip(number, "the edge's data is not a dictionary of plain values, of up to 1 MB")
    else:
        yield number, {**cells, "<source>": source, "<target>": target}


@lru_cache(maxsize=1_000)
def _dictionary(text: str) -> Cells | None:
    try:
        data = ast.literal_eval(_NUMPY_VALUE.sub(r"\1\2", text))
        return {str(key): value for key, value in data.items()}
    except (ValueError, SyntaxError, TypeError, AttributeError, MemoryError, RecursionError):
        return None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """A name may start with #, so only the comments at the top need no space after it."""
    comment = "#"
    for number, line in enumerate(read_lines(path), 1):
        if (text := line.strip()) and not line.startswith(comment):
            comment = "# "
            yield number, text
