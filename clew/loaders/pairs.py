"""Pairs of topics from the first two columns of a table, with a header or none."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile
from pathlib import Path

from clew.errors import InputError
from clew.loaders.tables import Row, find_header, name_key, read_rows
from clew.progress import notice

Pair = tuple[str, str]

_HEADING = re.compile(
    r"(source|target|from|to|start|end|goal|first|second|left|right)"
    r"|(word|term|topic|concept|name|title|article|entity)[12ab]?"
)
_BACKWARDS = (["target", "source"], ["to", "from"], ["end", "start"], ["goal", "start"])


def read_pairs(path: Path, is_known: Callable[[str], bool]) -> list[Pair]:
    """`is_known` says whether a cell is a topic, which tells a header from the first pair."""
    # Rows of one cell at the top are a title.
    rows = list(dropwhile(lambda row: len(_filled(row.cells)) < 2, read_rows(path)))
    if not rows:
        raise InputError(f"{path} holds no pairs: two columns, separated by a comma or a tab.")
    # Below a topic, "left, right" is one more pair.
    header = find_header(rows, _is_header)
    if header and not any(is_known(cell) for row in header.above for cell in _filled(row.cells)):
        rows = rows[len(header.above) :]
    column = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    pairs = [_pair(path, row, column) for row in rows]
    first, *others = pairs
    if not (_is_header(first) or (others and not any(map(is_known, first)))):
        return pairs
    notice(f"{path}, line {rows[0].line}: taken as the header ({', '.join(first)}).")
    if [name_key(cell) for cell in first] in _BACKWARDS:
        return [(b, a) for a, b in others]
    return others


def _is_header(cells: Sequence[str]) -> bool:
    names = _filled(cells)[:2]
    # A+ and B- are topics.
    return len(names) == 2 and all(
        name.lower() in ("a", "b") or _HEADING.fullmatch(name_key(name)) for name in names
    )


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _pair(path: Path, row: Row, column: int) -> Pair:
    a, b = [*row.cells[column:], ""][:2]
    if not (a and b):
        raise InputError(f"{path}, line {row.line}: two topics are needed, in the first columns.")
    return a, b
