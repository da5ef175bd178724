"""The rows of tables, workbooks and JSON files of documents."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.loaders.files import suffix_of
from clew.loaders.heads import read_head
from clew.loaders.tables import (
    WORKBOOK_SUFFIXES,
    Table,
    find_header,
    frame_rows,
    parse_json,
    peek_top,
    read_json_lines,
    read_tables,
    read_text,
)
from clew.loaders.text.document import Document
from clew.loaders.text.rows.columns import (
    ANY_COLUMN,
    Cells,
    TextColumn,
    has_text,
    named_roles,
    signs_of,
)
from clew.loaders.text.rows.documents import NoTextError, documents_of_rows, object_cells
from clew.reading import FileLog
from clew.results.text import counted

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
ROW_SUFFIXES = (".csv", ".tsv", ".tab", *_JSON_SUFFIXES, *WORKBOOK_SUFFIXES)

_SAMPLED_ROWS = 300
_TWO_OBJECTS = re.compile(r"\s*\{.*\}[ \r]*\n\s*\{")
_SENTENCE = re.compile(r"(?s)(?:\S+\s+){2}.*[.!]|(?:\S+\s+){10}.*[^?:]|.*。")
"""It is no column's name, though a question may be."""


def read_row_file(path: Path, logs: list[FileLog], text_column: TextColumn) -> Iterator[Document]:
    """`logs` holds the file's. Those of its tables take its place."""
    if suffix_of(path) in _JSON_SUFFIXES:
        unit, rows = _json_cells(path, logs[0])
        yield from documents_of_rows(path, unit, rows, text_column, logs[0])
        return
    label = logs.pop().file

    def new_log(name: str) -> FileLog:
        logs.append(FileLog(label + name.removeprefix(path.name)))
        return logs[-1]

    tables, errors = read_tables(path, new_log), []
    for table in tables:
        try:
            cells = _table_cells(table, text_column)
            yield from documents_of_rows(table, table.unit, cells, text_column, table.log)
        except NoTextError as error:
            errors.append(error)
            table.log.refuse(str(error).replace(str(table), "it"))
    if errors and len(errors) == len(tables):
        raise errors[0]


def starts_table(start: str) -> bool:
    """Whether a text has tabs between the names of columns, one of which is for text."""
    lines = [line.split("\t") for line in start.splitlines()[:2]]
    return len(lines) == 2 and all(own[1:] for own in lines) and "text" in _roles(lines[0])


def sample_signs(path: Path) -> set[str]:
    """The `signs_of` the first rows of the file's tables."""
    try:
        if suffix_of(path) in _JSON_SUFFIXES:
            tables = [_json_cells(path, FileLog(path.name))[1]]
        else:
            tables = [_table_cells(table, ANY_COLUMN) for table in read_tables(path)]
        samples = [[cells for _, cells in islice(rows, _SAMPLED_ROWS)] for rows in tables]
    except InputError:
        return set()  # The load will say what is wrong.
    return {sign for sample in samples for sign in signs_of(sample)}


def _table_cells(table: Table, text_column: TextColumn) -> Iterable[tuple[int, Cells]]:
    """Where no name tells, the header is the first row that is as wide as those below it."""
    top, rows = peek_top(table.rows())
    if not top:
        return []

    def is_header(cells: list[str]) -> bool:
        # A row of data may have a cell that says "text" too.
        may_be = cells is top[0].cells or not _is_data(cells)
        return may_be and has_text(named_roles(cells, text_column))

    usual = sorted(sum(map(bool, row.cells)) for row in top)[len(top) // 2]
    named = find_header(top, is_header)
    header = named or find_header(top, lambda cells: _width(cells) >= usual)
    assert header  # At least half of the rows are as wide as is usual.
    if header.above:
        table.log.leave_out(counted(len(header.above), table.unit), "above the header")
    if named or not _is_data(header.cells):
        return table.named_cells(_distinct(header.cells), islice(rows, len(header.above) + 1, None))
    names = [f"column_{number}" for number, _ in enumerate(header.cells, 1)]
    return table.named_cells(names, islice(rows, len(header.above), None))


def _is_data(cells: list[str]) -> bool:
    return cells[0].lstrip("0").isdecimal() or any(map(_SENTENCE.fullmatch, cells))


def _width(cells: list[str]) -> int:
    """An index has no name."""
    return sum(map(bool, cells)) + (not cells[0])


def _distinct(names: list[str]) -> list[str]:
    """Of the columns that share a name, the last keeps it."""
    return [f"{n}_{i}" if n and n in names[i:] else n for i, n in enumerate(names, 1)]


def _json_cells(path: Path, log: FileLog) -> tuple[str, Iterable[tuple[int, Cells]]]:
    """What a row is called, and the rows."""
    is_named_lines = suffix_of(path) != ".json"
    text = "" if is_named_lines and read_head(path).lstrip()[:1] != "[" else read_text(path)
    if not text or _TWO_OBJECTS.match(text):
        log.format = "JSON Lines"
        return "line", object_cells("line", read_json_lines(path, log, numbers_as_text=True), log)
    log.format = "JSON"
    items = _items(parse_json(path, text, numbers_as_text=True), log)
    return "item", object_cells("item", enumerate(items, 1), log)


def _items(content: Any, log: FileLog) -> list[Any]:
    """Of a list, of a data frame as pandas writes it, or of an API's answer around lists."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    if rows := frame_rows(content, lambda name: has_text(_roles([name])))[1]:
        return rows
    if any(len(str(content[name]).split()) > 2 for name in _roles(content).get("text", ())):
        return [content]
    lists = {name: own for name, own in content.items() if isinstance(own, list) and own}
    lists = {name: own for name, own in lists.items() if isinstance(own[0], dict)}
    chosen = [name for name, own in lists.items() if has_text(_roles(own[0]))]
    if not (chosen or has_text(_roles(content))):
        chosen = list(lists)
    if not chosen:
        return [content]
    for name in (name for name in lists if name not in chosen):
        log.leave_out(f"the list {name[:40]}", "its items have no title or text")
    return list(chain.from_iterable(lists[name] for name in chosen))


def _roles(names: Iterable[str]) -> dict[str, list[str]]:
    return named_roles(names, ANY_COLUMN)
