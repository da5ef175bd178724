"""A table's header, and the names of its columns."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from clew.loaders.tables.delimited import Row

TOP_ROWS = 30
"""A header is looked for in this many rows, not counting empty ones."""


class Header(NamedTuple):
    line: int
    cells: list[str]
    above: list[Row]
    """A title, or details of an export."""
    below: Iterator[Row]
    is_narrow: bool
    """The rows below have more cells than it names."""


def peek_top(rows: Iterable[Row]) -> tuple[list[Row], Iterator[Row]]:
    """The first rows, and all rows from the top."""
    rest = iter(rows)
    top = list(islice(rest, TOP_ROWS))
    return top, chain(top, rest)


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


def has_index(rows: Sequence[Row]) -> bool:
    """Whether the first column has no name and numbers the rows, as pandas and R write it."""
    return len(rows) > 1 and not rows[0].cells[0] and all(r.cells[0].isdecimal() for r in rows[1:])


def counts_rows(index: Iterable[str]) -> bool:
    """Whether an index just counts, from 0 as in pandas or from 1 as in R, and so holds no ids."""
    labels = list(index)
    return any(labels == [str(n + start) for n in range(len(labels))] for start in (0, 1))


def name_key(name: str) -> str:
    """The same for `Source ID`, `source_id` and `#sourceId`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_columns(cells: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """For each role, the index of the last cell whose `name_key` is among the role's `names`."""
    columns: dict[str, int] = {}
    for index, key in enumerate(map(name_key, cells)):
        columns |= {role: index for role in names if key in names[role]}
    return columns
