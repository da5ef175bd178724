"""A user's list of terms: name, type, aliases."""

import re
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.loaders.tables import Table, find_columns, find_header, read_lines, tables_with
from clew.progress import notice

_HEADINGS = {
    "name": ("name", "term"),
    "type": ("type", "types"),
    "aliases": ("aliases", "alias", "synonyms"),
}


class ListedTerm(NamedTuple):
    name: str
    types: list[str]
    """Each from the broadest to the narrowest: "Organization > Agency"."""
    aliases: list[str]


def read_terms(path: Path) -> list[ListedTerm]:
    """With or without a header. Cells after the last column are further aliases."""
    tables = tables_with(path, lambda cells: "name" in find_columns(cells, _HEADINGS))
    if terms := [term for table in tables for term in _terms(table)]:
        return terms
    raise InputError(f"{path} lists no terms. Write one a line: name, type, aliases.")


def _terms(table: Table) -> list[ListedTerm]:
    rows = list(table.rows())
    # Below a title, one heading alone could as well be a term.
    if header := find_header(rows, lambda cells: len(find_columns(cells, _HEADINGS)) > 1):
        rows = rows[len(header.above) :]
    first = rows[0].cells if rows else []
    columns = find_columns(first, _HEADINGS)
    if "name" in columns:
        rows, width = rows[1:], len(first)
    elif header:
        raise InputError(f"{table.place(header.line)}: the header has no column called name.")
    else:
        columns, width = {"name": 0, "type": 1, "aliases": 2}, 3
    if table.path.suffix.lower() == ".txt" and rows and len(rows[0].cells) == 1 == len(first):
        # One name a line, even if it holds a comma.
        names = [_plain(line) for line in read_lines(table.path)][rows[0].line - 1 :]
        return [ListedTerm(name, [], []) for name in names if name]
    terms = []
    for line, cells in rows:
        given = {role: cells[index] for role, index in columns.items() if index < len(cells)}
        if not (name := _plain(given.get("name", ""))):
            table.log.skip(f"{table.unit} {line}", "the term has no name")
            continue
        aliases = "|".join([given.get("aliases", ""), *cells[width:]])
        terms.append(ListedTerm(name, _items(given.get("type", "")), _items(aliases)))
    table.log.require_most(str(table), len(terms))
    for fault in table.log.faults:
        notice(f"{table}, {fault}, and is skipped.")
    return terms


def _items(cell: str) -> list[str]:
    return list(filter(None, map(_plain, re.split("[|;]", cell))))


def _plain(text: str) -> str:
    return " ".join(text.replace("\0", "").split())
