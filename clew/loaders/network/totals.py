"""A spreadsheet's last row, if it sums up the others."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from clew.loaders.tables import Row, Table
from clew.loaders.tables.numbers import readings

TOTAL = re.compile(r"(?i)(grand )?(totals?|sum):?")


def without_totals(table: Table, header_line: int, rows: Iterator[Row]) -> Iterator[Row]:
    if (last := next(rows, None)) is None:
        return
    for row in rows:
        yield last
        last = row
    if _holds_totals(table, header_line, last):
        table.log.leave_out(f"{table.unit} {last.line}", "it holds the totals of the rows above")
    else:
        yield last


def _holds_totals(table: Table, header_line: int, last: Row) -> bool:
    """Its wording alone would not do: Total is also a company."""
    (_, title), *others = [(column, cell) for column, cell in enumerate(last.cells) if cell]
    if not TOTAL.fullmatch(title) or not all(amounts(cell) for _, cell in others):
        return False
    sums, count = defaultdict[tuple[int, str], float](float), 0
    for line, cells in table.rows():
        if header_line < line < last.line:
            count += 1
            for column, cell in enumerate(cells):
                for mark, amount in amounts(cell).items():
                    sums[column, mark] += amount
    return count > 1 and any(
        amount and math.isclose(sums[column, mark], amount)
        for column, cell in others
        for mark, amount in amounts(cell).items()
    )


def amounts(cell: str) -> dict[str, float]:
    """With each decimal mark that fits."""
    return {mark: float(plain) for mark, plain in readings(cell.strip("$€£% ")).items()}
