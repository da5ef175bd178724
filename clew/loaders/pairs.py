"""Pairs of topics from the first two columns of a table, with a header or none."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.folders import StrPath
from clew.loaders.tables import Row, Table, find_header, has_index, name_key, tables_with
from clew.progress import notice

Pair = tuple[str, str]
PairTable = StrPath | Iterable[Sequence[object]]
"""A file, a data frame or a list."""

_NOUN = "(word|term|topic|concept|name|title|article|entity)"
_SURE_HEADING = re.compile(f"source|target|from|to|{_NOUN}[12ab]")
_LIKELY_HEADING = re.compile(f"start|end|goal|first|second|left|right|{_NOUN}")
"""Below the first row, two of these are one more pair."""
_BACKWARDS = (["target", "source"], ["to", "from"], ["end", "start"], ["goal", "start"])


def as_pairs(pairs: PairTable, is_known: Callable[[str], bool]) -> list[Pair]:
    """In a data frame or a list, a missing value becomes an empty text."""
    if isinstance(pairs, str | os.PathLike):
        return read_pairs(Path(pairs).expanduser(), is_known)
    listed = []
    for number, row in enumerate(_rows_in_memory(pairs), 1):
        if isinstance(row, str | Mapping) or not isinstance(row, Collection) or len(row) < 2:
            raise InputError(f"Pair {number} is {row!r}, but two topics are needed.")
        a, b = ("" if cell is None or cell != cell else str(cell) for cell in islice(row, 2))
        listed.append((a, b))
    return listed


def _rows_in_memory(pairs: Any) -> Iterable[Any]:
    if hasattr(pairs, "itertuples"):
        # Iterating a data frame would give its column names.
        pairs = pairs.astype(object).where(pairs.notna(), None).itertuples(index=False, name=None)
    if not isinstance(pairs, Iterable):
        raise InputError(f"Give pairs as a file, a data frame or a list, not as {pairs!r:.80}.")
    return pairs


def read_pairs(path: Path, is_known: Callable[[str], bool]) -> list[Pair]:
    """`is_known` says whether a cell is a topic, which tells a header from the first pair."""
    tables = tables_with(path, _is_sure_header)
    return [pair for table in tables for pair in _pairs(table, is_known)]


def _pairs(table: Table, is_known: Callable[[str], bool]) -> list[Pair]:
    # Rows of one cell at the top are a title.
    rows = list(dropwhile(lambda row: len(_filled(row.cells)) < 2, table.rows()))
    if not rows:
        raise InputError(f"{table} holds no pairs: two columns, separated by a comma or a tab.")
    header = find_header(rows, _is_sure_header)
    if header and not any(is_known(cell) for row in header.above for cell in _filled(row.cells)):
        rows = rows[len(header.above) :]
    column = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    if has_index(rows):
        column = 1
    pairs = [_pair(table, row, column) for row in rows]
    first, *others = pairs
    if not (all(map(_is_heading, first)) or (others and not any(map(is_known, first)))):
        return pairs
    notice(f"{table.place(rows[0].line)}: taken as the header ({', '.join(first)}).")
    if [name_key(cell) for cell in first] in _BACKWARDS:
        return [(b, a) for a, b in others]
    return others


def _is_sure_header(cells: Sequence[str]) -> bool:
    keys = [name_key(cell) for cell in _filled(cells)[:2]]
    return len(set(keys)) == 2 and all(map(_SURE_HEADING.fullmatch, keys))


def _is_heading(cell: str) -> bool:
    key = name_key(cell)
    is_letter = cell.lower() in ("a", "b")  # A+ and B- are topics.
    return bool(is_letter or _SURE_HEADING.fullmatch(key) or _LIKELY_HEADING.fullmatch(key))


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _pair(table: Table, row: Row, column: int) -> Pair:
    a, b = [*row.cells[column:], ""][:2]
    if not (a and b):
        raise InputError(f"{table.place(row.line)}: two topics are needed, in the first columns.")
    return a, b
