"""Tables and JSON with one document a row."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError, advice
from clew.identity import is_placeholder
from clew.loaders.tables import (
    cells_by_name,
    find_header,
    name_key,
    parse_json,
    read_json_lines,
    read_rows,
    read_text,
)
from clew.loaders.text.document import Document, iso_date, titled
from clew.loaders.text.layout import passages_of_text

_ROLES = {
    "text": ("text", "body", "content", "contents", "full text", "fulltext", "abstract", "message"),
    "title": ("title", "article title", "headline", "subject"),
    "id": ("id", "document id", "doc id", "pmid", "doi"),
    "date": ("date", "published", "publication date", "year", "publication year"),
    "url": ("url", "link"),
}
"""The columns that can fill each role, best first."""


class TextColumn(NamedTuple):
    name: str | None = None
    is_required: bool = True
    """If not, a table without it has its text under one of the usual names."""


def read_table(path: Path, text_column: TextColumn) -> Iterator[Document]:
    rows = read_rows(path)
    first = list(islice(rows, 1))
    header = find_header(chain(first, rows), lambda cells: _has_text(_roles(cells, text_column)))
    if header is None:
        raise _no_text_column(path, first[0].cells if first else [], text_column)
    roles = _roles(header.cells, text_column)
    for row in header.below:
        yield _document(cells_by_name(path, header.cells, row), roles)


def read_objects(path: Path, text_column: TextColumn) -> Iterator[Document]:
    """One JSON object a line."""
    return documents_of_objects(
        path, "line", read_json_lines(path, numbers_as_text=True), text_column
    )


def read_json(path: Path, text_column: TextColumn) -> Iterator[Document]:
    text = read_text(path)
    if not text.lstrip().startswith("["):
        return read_objects(path, text_column)
    items = parse_json(path, text, numbers_as_text=True)
    return documents_of_objects(path, "item", enumerate(items, 1), text_column)


def documents_of_objects(
    path: Path | str, unit: str, rows: Iterable[tuple[int, Any]], text_column: TextColumn
) -> Iterator[Document]:
    names: dict[str, None] = {}
    for number, row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{path}, {unit} {number}: expected an object with a text field.")
        names |= dict.fromkeys(row)
        cells = {name: _cell(value) for name, value in row.items() if value is not None}
        yield _document(cells, _roles(cells, text_column))
    if not _has_text(_roles(names, text_column)):
        raise _no_text_column(path, names, text_column)


def _cell(value: Any) -> str | list[str]:
    if isinstance(value, str):
        return value.strip()
    is_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return value if is_strings else json.dumps(value, ensure_ascii=False)


def _roles(names: Iterable[str], text_column: TextColumn) -> dict[str, str]:
    """The column of each role.

    Names are matched word by word, since a document is known by its id: `docId` has always been an
    ordinary column. Only a table that would have no text is searched by `name_key`.
    """
    by_words = {_words(name): name for name in names}
    by_key = {name_key(name): name for name in by_words.values()}
    roles = {}
    for role, choices in _ROLES.items():
        if found := [by_words[choice] for choice in choices if choice in by_words]:
            roles[role] = found[0]
    chosen = text_column.name
    if chosen and _words(chosen) in by_words:
        return roles | {"text": by_words[_words(chosen)]}
    if chosen and text_column.is_required:
        return roles | {"text": by_key[name_key(chosen)]} if name_key(chosen) in by_key else {}
    if not _has_text(roles) and (found := [by_key[key] for key in _ROLES["text"] if key in by_key]):
        roles["text"] = found[0]
    return roles


def _words(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def _has_text(roles: Mapping[str, str]) -> bool:
    return "text" in roles or "title" in roles


def _document(cells: Mapping[str, str | list[str]], roles: Mapping[str, str]) -> Document:
    def cell(role: str) -> str:
        value = cells.get(roles[role], "") if role in roles else ""
        return value if isinstance(value, str) else "\n\n".join(value)

    title, text, date = cell("title"), cell("text"), iso_date(cell("date"))
    columns = {n: value for n, value in cells.items() if n and value and n not in roles.values()}
    id_column = _words(roles.get("id", ""))
    id_ = None if is_placeholder(cell("id")) else cell("id")
    if cell("date") not in ("", date):
        columns["date_as_written"] = cell("date")
    return Document(
        passages=titled("" if text.startswith(title) else title, passages_of_text(text)),
        title=title or None,
        id=id_,
        has_pmid=id_column == "pmid" and cell("id").isdecimal(),
        date=date,
        url=cell("url") or None,
        columns=columns,
        is_part=True,
    )


def _no_text_column(path: Path | str, names: Iterable[str], text_column: TextColumn) -> InputError:
    name = text_column.name
    wanted = f"column {name!r}" if name else "column named text, body or abstract"
    found = ", ".join(name[:40] for name in islice(names, 20)) or "none"
    remedy = advice("Name one with {text_column}.")
    return InputError(f"{path} has no {wanted}. It has: {found}. {remedy}")
