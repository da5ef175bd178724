"""Text files, JSON and tables as people and spreadsheets save them, and a table's header."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import chardet

from clew.errors import InputError
from clew.loaders.files import ChunkReader, open_input
from clew.progress import notice

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 200
_SAMPLE_BYTES = 1 << 20
TOP_ROWS = 30
"""A header is looked for in this many rows, not counting empty ones."""
_LONGEST_CELL = 1 << 24
_END = "\uffff"
"""A line of its own after the last, unless an open quotation mark swallows it."""

csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))


class Row(NamedTuple):
    line: int
    cells: list[str]


class Header(NamedTuple):
    line: int
    cells: list[str]
    above: list[Row]
    """A title, or details of an export."""
    below: Iterator[Row]
    is_narrow: bool
    """The rows below have more cells than it names."""


def read_text(path: Path) -> str:
    return "".join(read_lines(path))


def read_lines(path: Path) -> Generator[str, None, None]:
    """A text file's lines with their ends. Its first megabyte decides the encoding."""
    with open_input(path) as file:
        start = file.read(_SAMPLE_BYTES)
        if b"\0" not in start:
            start += file.readline(_SAMPLE_BYTES)
        encoding = _encoding(path, start)
        chunks = chain([start], iter(partial(file.read, _SAMPLE_BYTES), b""))
        text = io.TextIOWrapper(io.BufferedReader(ChunkReader(chunks)), encoding, newline="")
        try:
            yield text.readline().removeprefix("\ufeff")
            yield from text
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 30) : error.end + 30]
            raise InputError(
                f"{path} begins as {encoding} but goes on in another encoding, at "
                f"{near.decode(encoding, 'replace')!r}. Save it as UTF-8."
            ) from error


def read_rows(path: Path) -> Generator[Row, None, None]:
    """The rows that hold anything, each cell without the spaces around it."""
    lines = read_lines(path)
    sample = list(islice(lines, _SAMPLE_LINES))
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(sample, candidate))
    reader = _reader(chain(sample, lines, [_END]), separator)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                raise csv.Error("the row never ends")
            cells = [cell.strip() for cell in cells]
            if any(cells) and not _is_wrapping(line, cells):
                yield Row(line, cells)
            line = reader.line_num + 1  # type: ignore[attr-defined]
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Is a quotation mark left open?") from error
    finally:
        lines.close()


def find_header(rows: Iterable[Row], is_header: Callable[[list[str]], object]) -> Header | None:
    """The first row near the top whose cells pass `is_header`.

    A title may use a column's name too, so a row narrower than those below it is the last choice.
    """
    rest = iter(rows)
    top = list(islice(rest, TOP_ROWS))
    narrow = None
    for index, (line, cells) in enumerate(top):
        if is_header(cells):
            below = top[index + 1 :]
            is_narrow = bool(below) and all(any(row.cells[len(cells) :]) for row in below)
            header = Header(line, cells, top[:index], chain(below, rest), is_narrow)
            if not is_narrow:
                return header
            narrow = narrow or header
    return narrow


def name_key(name: str) -> str:
    """The same for `Source ID`, `source_id` and `#sourceId`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_columns(cells: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """For each role, the index of the last cell whose `name_key` is among the role's `names`."""
    columns: dict[str, int] = {}
    for index, key in enumerate(map(name_key, cells)):
        columns |= {role: index for role in names if key in names[role]}
    return columns


def cells_by_name(path: Path, names: Sequence[str], row: Row) -> dict[str, str]:
    """Cells that are missing at the end of the row are empty."""
    if any(row.cells[len(names) :]):
        raise InputError(
            f"{path}, line {row.line}: {len(row.cells)} cells under {len(names)} column names. "
            "A cell that holds the separator needs quotation marks."
        )
    return dict(zip(names, chain(row.cells, repeat("")), strict=False))


def parse_json(path: Path, text: str, first_line: int = 1, *, numbers_as_text: bool = False) -> Any:
    number = str if numbers_as_text else None
    try:
        return json.loads(text.rstrip(), parse_int=number, parse_float=number)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", error)
        raise InputError(f"{path}, line {line}: this is not JSON ({cause}).") from error


def read_json_lines(path: Path, *, numbers_as_text: bool = False) -> Iterator[tuple[int, Any]]:
    """The number and the value of each line that is not empty."""
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            yield number, parse_json(path, line, number, numbers_as_text=numbers_as_text)


def _encoding(path: Path, start: bytes) -> str:
    found = chardet.detect(start, max_bytes=len(start))["encoding"] if start else "ascii"
    if found is None:
        raise InputError(f"{path} is not a text file. Save it as CSV or plain text.")
    if not found.lower().startswith(("ascii", "utf")):
        notice(f"{path} is read as {found}. If letters look wrong, save it as UTF-8.")
    return "utf-8" if found == "ascii" else found


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _regularity(sample: list[str], separator: str) -> tuple[bool, int]:
    """Whether most rows, the first among them, get the same number of cells, and how many do."""
    try:
        widths = [len(row) for row in _reader(sample, separator) if "".join(row).strip()]
    except csv.Error:
        return False, 0
    counts = Counter(width for width in widths if width > 1)
    most = max(counts.values(), default=0)
    return 2 * most >= len(widths) and counts[widths[0] if widths else 0] == most, most


def _is_wrapping(line: int, cells: list[str]) -> bool:
    """Excel's "sep=;" in the first line, or the fence around a table copied from Markdown."""
    if line == 1 and cells[0].startswith("sep="):
        return True
    return len(cells) == 1 and cells[0].startswith("```")
