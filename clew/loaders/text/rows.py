"""Tables, workbooks and JSON with one document a row."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from clew.errors import InputError, advice
from clew.identity import is_placeholder
from clew.loaders.files import unpacked_name
from clew.loaders.heads import read_head
from clew.loaders.tables import (
    TOP_ROWS,
    Row,
    Table,
    find_header,
    frame_rows,
    parse_json,
    read_json_lines,
    read_tables,
    read_text,
)
from clew.loaders.text.columns import (
    Cells,
    RowLayout,
    TextColumn,
    has_text,
    layout_of,
    named_roles,
    prose_columns,
    text_of,
    words_of,
)
from clew.loaders.text.dates import date_reader, doubtful_dates
from clew.loaders.text.document import Document, titled
from clew.loaders.text.layout import passages_of_text
from clew.loaders.text.mail.replies import passages_of_body
from clew.reading import FileLog
from clew.results.text import counted

_SAMPLED_ROWS = 300
_TWO_OBJECTS = re.compile(r"\s*\{.*\}[ \r]*\n\s*\{")
_SENTENCE = re.compile(r"(?s)(?:\S+\s+){5}.*[^?:]|.*。")
"""It is no column's name, though a question may be."""


class NoTextError(InputError):
    """A table has no column that holds text."""


def read_row_file(path: Path, logs: list[FileLog], text_column: TextColumn) -> Iterator[Document]:
    """`logs` holds the file's. Those of its tables take its place."""
    if _is_json(path):
        unit, items = _json_items(path, logs[0])
        yield from documents_of_objects(path, unit, items, text_column, logs[0])
        return
    label = logs.pop().file

    def new_log(name: str) -> FileLog:
        logs.append(FileLog(label + name.removeprefix(path.name)))
        return logs[-1]

    tables, errors = read_tables(path, new_log), []
    for table in tables:
        try:
            cells = list(_table_cells(table, text_column))
            yield from _documents(table, table.unit, cells, text_column, table.log)
        except NoTextError as error:
            errors.append(error)
            table.log.refuse(str(error).replace(str(table), "it"))
    if errors and len(errors) == len(tables):
        raise errors[0]


def documents_of_objects(
    where: Path | str,
    unit: str,
    items: Iterable[tuple[int, Any]],
    text_column: TextColumn,
    log: FileLog,
) -> Iterator[Document]:
    return _documents(where, unit, list(_object_cells(unit, items, log)), text_column, log)


def sample_roles(path: Path) -> set[str]:
    """Those that the first rows of a file have, with "prose" and "name" for such columns."""
    any_column, log, roles = TextColumn(), FileLog(path.name), set()
    try:
        if _is_json(path):
            tables: list[Iterable[tuple[int, Cells]]] = [
                _object_cells(*_json_items(path, log), log)
            ]
        else:
            tables = [_table_cells(table, any_column) for table in read_tables(path)]
        for rows in tables:
            sample = [cells for _, cells in islice(rows, _SAMPLED_ROWS)]
            names = set(chain.from_iterable(sample))
            roles |= named_roles(names, any_column).keys() | ({"name"} & {*map(words_of, names)})
            roles |= {"prose"} if prose_columns(sample, any_column) else set()
    except InputError:
        pass  # The load will say what is wrong.
    return roles


def _is_json(path: Path) -> bool:
    return "json" in unpacked_name(path).lower().rpartition(".")[2]


def _object_cells(
    unit: str, items: Iterable[tuple[int, Any]], log: FileLog
) -> Iterator[tuple[int, Cells]]:
    for number, item in items:
        if isinstance(item, dict):
            yield number, {name: _cell(value) for name, value in item.items() if value is not None}
        else:
            log.skip(f"{unit} {number}", "expected an object with a text field")


def _table_cells(table: Table, text_column: TextColumn) -> Iterable[tuple[int, Cells]]:
    """Where no name tells, the header is the first row that is as wide as those below it."""
    header = find_header(table.rows(), lambda cells: has_text(named_roles(cells, text_column)))
    is_guessed = header is None
    if is_guessed:
        widths = sorted(sum(map(bool, row.cells)) for row in islice(table.rows(), TOP_ROWS))
        header = find_header(table.rows(), lambda cells: _is_wide(cells, widths[len(widths) // 2]))
    if header is None:
        return []
    if header.above:
        table.log.leave_out(counted(len(header.above), table.unit), "above the header")
    if is_guessed and any(map(_SENTENCE.fullmatch, header.cells)):
        names = [f"column_{number}" for number, _ in enumerate(header.cells, 1)]
        return table.named_cells(names, chain([Row(header.line, header.cells)], header.below))
    return table.named_cells(_distinct(header.cells), header.below)


def _is_wide(cells: list[str], usual: int) -> bool:
    """An index has no name."""
    return sum(map(bool, cells)) + (not cells[0]) >= usual


def _distinct(names: list[str]) -> list[str]:
    """Of the columns that share a name, the last keeps it."""
    return [f"{n}_{i}" if n and n in names[i:] else n for i, n in enumerate(names, 1)]


def _json_items(path: Path, log: FileLog) -> tuple[str, Iterable[tuple[int, Any]]]:
    """What a row is called, and the rows."""
    is_named_so = not unpacked_name(path).lower().endswith(".json")
    text = "" if is_named_so and read_head(path).lstrip()[:1] != "[" else read_text(path)
    if not text or _TWO_OBJECTS.match(text):
        log.format = "JSON Lines"
        return "line", read_json_lines(path, log, numbers_as_text=True)
    log.format = "JSON"
    return "item", enumerate(_objects(parse_json(path, text, numbers_as_text=True)), 1)


def _objects(content: Any) -> list[Any]:
    """Of a list, of a data frame as pandas writes it, or of an API's answer around a list."""
    if not isinstance(content, dict):
        return content if isinstance(content, list) else [content]
    if rows := frame_rows(content, lambda name: _names_text([name]))[1]:
        return rows
    if "text" in named_roles(content, TextColumn()):
        return [content]
    lists = [own for own in content.values() if isinstance(own, list) and own]
    lists = [own for own in lists if isinstance(own[0], dict)]
    if _names_text(content):
        lists = [own for own in lists if _names_text(own[0])]
    return max(lists, key=len, default=[content])


def _names_text(names: Iterable[str]) -> bool:
    return has_text(named_roles(names, TextColumn()))


def _cell(value: Any) -> str | list[str]:
    if isinstance(value, str):
        return value.strip()
    is_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return value if is_strings else json.dumps(value, ensure_ascii=False)


def _documents(
    where: object, unit: str, rows: list[tuple[int, Cells]], text_column: TextColumn, log: FileLog
) -> Iterator[Document]:
    sample = [cells for _, cells in rows[:: len(rows) // _SAMPLED_ROWS + 1]]
    prose = prose_columns(sample, text_column)

    # The objects of JSON need not all have the same names.
    headers = dict.fromkeys(tuple(cells) for _, cells in rows)
    layouts = {names: layout_of(names, prose, text_column) for names in headers}
    for role, names in (pair for layout in layouts.values() for pair in layout.roles.items()):
        log.columns[role] = list(dict.fromkeys([*log.columns.get(role, ()), *names]))
    log.require_most(str(where), len(rows))
    is_missing = text_column.name and text_column.is_required and "text" not in log.columns
    if any(headers) and (is_missing or not has_text(log.columns)):
        log.columns = {}
        raise _no_text_column(where, dict.fromkeys(chain.from_iterable(sample)), text_column)
    dates = log.columns.get("date", ())
    written = {text_of(cells.get(name, "")) for _, cells in rows for name in dates}
    read_date = date_reader(written)
    if doubtful := doubtful_dates(written, read_date):
        what = f"the day and month of {counted(len(doubtful), 'date')}, such as {doubtful[0][:40]}"
        log.leave_out(what, "no row shows which comes first. Write dates like 2024-03-25")
    count = 0
    for number, cells in rows:
        document = _document(cells, layouts[tuple(cells)], read_date)
        if document.has_content:
            count += 1
            yield document
        else:
            log.leave_out(f"{unit} {number}", "it has no text")
    log.read_as = counted(count, "document")


def _document(cells: Cells, layout: RowLayout, read_date: Callable[[str], str | None]) -> Document:
    roles, kept, is_mail = layout

    def cell(role: str) -> str:
        return "\n\n".join([text_of(cells[name]) for name in roles.get(role, ()) if cells[name]])

    title, text, id_, url, written = map(cell, ("title", "text", "id", "url", "date"))
    columns = {name: cells[name] for name in kept if cells[name]}
    date = read_date(written)
    if written not in ("", date):
        columns["date_as_written"] = written
    passages = passages_of_body(text) if is_mail else passages_of_text(text)
    return Document(
        passages=titled("" if text.startswith(title) else title, passages),
        title=title or None,
        id=None if is_placeholder(id_) else id_,
        has_pmid=id_.isdecimal() and words_of(roles["id"][0]) == "pmid",
        date=date,
        url=url or None,
        columns=columns,
        is_part=True,
    )


def _no_text_column(where: object, names: Iterable[str], text_column: TextColumn) -> NoTextError:
    name = text_column.name
    wanted = f"column {name!r}" if name else "column that holds text"
    found = ", ".join(name[:40] for name in islice(names, 20)) or "none"
    remedy = advice("Name one with {text_column}.")
    return NoTextError(f"{where} has no {wanted}. It has: {found}. {remedy}")
