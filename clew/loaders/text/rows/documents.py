"""A document for each row of a table."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import Any

from clew.errors import InputError, advice
from clew.identity import is_placeholder
from clew.loaders.text.document import Document, titled
from clew.loaders.text.layout.paragraphs import passages_of_text
from clew.loaders.text.mail.replies import passages_of_body
from clew.loaders.text.rows.columns import (
    Cells,
    RowLayout,
    TextColumn,
    has_text,
    layout_of,
    prose_columns,
    text_of,
    words_of,
)
from clew.loaders.text.rows.dates import date_reader, is_unread
from clew.reading import FileLog
from clew.results.text import counted


class NoTextError(InputError):
    """A table has no column that holds text."""


def object_cells(
    unit: str, items: Iterable[tuple[int, Any]], log: FileLog
) -> Iterator[tuple[int, Cells]]:
    for number, item in items:
        if isinstance(item, dict):
            yield number, {name: _cell(value) for name, value in item.items() if value is not None}
        else:
            log.skip(f"{unit} {number}", "expected an object with a text field")


def _cell(value: Any) -> str | list[str]:
    if isinstance(value, str):
        return value.strip()
    is_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return value if is_strings else json.dumps(value, ensure_ascii=False)


def documents_of_rows(
    where: object,
    unit: str,
    numbered: Iterable[tuple[int, Cells]],
    text_column: TextColumn,
    log: FileLog,
) -> Iterator[Document]:
    rows = list(numbered)
    log.require_most(str(where), len(rows))
    layouts = _layouts(where, [cells for _, cells in rows], text_column, log)
    dates = log.columns.get("date", ())
    written = {text_of(cells.get(name, "")) for _, cells in rows for name in dates}
    read_date = cache(date_reader(written))
    if unread := sorted(own for own in written if is_unread(own, read_date(own))):
        what = f"all or part of {counted(len(unread), 'date')}, such as {unread[0][:40]}"
        log.leave_out(what, "it cannot be read beyond doubt. Write dates like 2024-03-25")
    count = 0
    for number, cells in rows:
        document = _document(cells, layouts[tuple(cells)], read_date)
        if document.has_content:
            count += 1
            yield document
        else:
            log.leave_out(f"{unit} {number}", "it has no text")
    log.read_as = counted(count, "document")


def _layouts(
    where: object, rows: list[Cells], text_column: TextColumn, log: FileLog
) -> dict[tuple[str, ...], RowLayout]:
    """By the names of a row, since the objects of JSON need not all have the same."""
    prose, headers = prose_columns(rows, text_column), dict.fromkeys(map(tuple, rows))
    layouts = {names: layout_of(names, prose, text_column) for names in headers}
    for layout in layouts.values():
        for role, names in (*layout.roles.items(), ("missing text", layout.spare_texts)):
            if names:
                log.columns[role] = list(dict.fromkeys([*log.columns.get(role, ()), *names]))
    if "text" not in log.columns and any(headers):
        if (text_column.name and text_column.is_required) or not has_text(log.columns):
            raise _no_text_column(where, dict.fromkeys(chain(*headers)), text_column)
        if any(layout.kept for layout in layouts.values()):
            remedy = advice(". Name one with {text_column}")
            log.leave_out("any text but the titles", f"no other column reads as prose{remedy}")
    return layouts


def _document(cells: Cells, layout: RowLayout, read_date: Callable[[str], str | None]) -> Document:
    roles, spare_texts, kept, is_mail = layout

    def cell(role: str) -> str:
        return text_of(cells[roles[role][0]]) if role in roles else ""

    title, id_, url, written = cell("title"), cell("id"), cell("url"), cell("date")
    text = "\n\n".join([text_of(cells[name]) for name in roles.get("text", ()) if cells[name]])
    text = text or next((text_of(cells[name]) for name in spare_texts if cells[name]), "")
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
