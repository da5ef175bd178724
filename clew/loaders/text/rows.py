"""Tables and JSON with one document a row."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from clew.errors import InputError, advice
from clew.identity import is_placeholder
from clew.loaders.tables import read_lines, read_rows, read_text
from clew.loaders.text.document import Document, Passage, iso_date
from clew.loaders.text.layout import passages_of_text

_ROLES = {
    "text": ("text", "body", "content", "contents", "full text", "fulltext", "abstract", "message"),
    "title": ("title", "article title", "headline", "subject"),
    "id": ("id", "document id", "doc id", "pmid", "doi"),
    "date": ("date", "published", "publication date", "year", "publication year"),
    "url": ("url", "link"),
}
"""The columns that can fill each role, best first."""
_ROWS_ABOVE_HEADER = 10


class TextColumn(NamedTuple):
    name: str | None = None
    is_required: bool = True
    """If not, a table without it has its text under one of the usual names."""


def read_table(path: Path, text_column: TextColumn) -> Iterator[Document]:
    rows = read_rows(path)
    first = list(islice(rows, _ROWS_ABOVE_HEADER))
    headers = [n for n, row in enumerate(first) if _has_text(_roles(row.cells, text_column))]
    if not headers:
        raise _no_text_column(path, first[0].cells if first else [], text_column)
    header = first[headers[0]].cells
    roles = _roles(header, text_column)
    for line, cells in chain(first[headers[0] + 1 :], rows):
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} headings. "
                "A text that holds the separator needs quotation marks."
            )
        yield _document(dict(zip(header, cells, strict=False)), roles)


def read_json_lines(path: Path, text_column: TextColumn) -> Iterator[Document]:
    lines = enumerate(read_lines(path), 1)
    rows = ((f"line {n}", _parsed(path, line, n)) for n, line in lines if line.strip())
    return _of_objects(path, rows, text_column)


def read_json(path: Path, text_column: TextColumn) -> Iterator[Document]:
    text = read_text(path)
    if not text.lstrip().startswith("["):
        return read_json_lines(path, text_column)
    rows = ((f"item {n}", row) for n, row in enumerate(_parsed(path, text, 1), 1))
    return _of_objects(path, rows, text_column)


def _parsed(path: Path, text: str, first_line: int) -> Any:
    try:
        return json.loads(text.rstrip(), parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line}: this is not valid JSON ({error.msg}).") from error


def _of_objects(
    path: Path, rows: Iterable[tuple[str, Any]], text_column: TextColumn
) -> Iterator[Document]:
    names: dict[str, None] = {}
    for place, row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{path}, {place}: expected an object with a text field.")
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
    plain = {_plain(name): name for name in names}
    wanted = dict(_ROLES)
    if text_column.name and _plain(text_column.name) in plain:
        wanted["text"] = (_plain(text_column.name),)
    elif text_column.name and text_column.is_required:
        return {}
    found = {role: [plain[n] for n in choices if n in plain] for role, choices in wanted.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def _has_text(roles: Mapping[str, str]) -> bool:
    return "text" in roles or "title" in roles


def _document(cells: Mapping[str, str | list[str]], roles: Mapping[str, str]) -> Document:
    def cell(role: str) -> str:
        value = cells.get(roles.get(role, ""), "") if role in roles else ""
        return value if isinstance(value, str) else "\n\n".join(value)

    title, text, date = cell("title"), cell("text"), iso_date(cell("date"))
    columns = {n: value for n, value in cells.items() if n and value and n not in roles.values()}
    id_column = _plain(roles.get("id", ""))
    id_ = None if is_placeholder(cell("id")) else cell("id")
    if cell("date") not in ("", date):
        columns["date_as_written"] = cell("date")
    return Document(
        passages=([] if text.startswith(title) else [Passage(title)]) + passages_of_text(text),
        title=title or None,
        id=id_,
        has_pmid=id_column == "pmid" and cell("id").isdecimal(),
        date=date,
        url=cell("url") or None,
        columns=columns,
        is_part=True,
    )


def _no_text_column(path: Path, names: Iterable[str], text_column: TextColumn) -> InputError:
    name = text_column.name
    wanted = f"column {name!r}" if name else "column named text, body or abstract"
    found = ", ".join(name[:40] for name in islice(names, 20)) or "none"
    remedy = advice("Name one with {text_column}.")
    return InputError(f"{path} has no {wanted}. It has: {found}. {remedy}")
