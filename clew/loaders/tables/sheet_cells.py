"""A program that prints a workbook's sheets as JSON. It imports nothing of clew, to start fast."""

import datetime
import io
import json
import sys
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_NumberedRows = list[tuple[int, list[str]]]


def _sheets(path: Path) -> Iterator[tuple[str, _NumberedRows | None]]:
    """The name and rows of each sheet. A hidden one has None."""
    # Programs give the name .xls to any workbook. Of a file object, the content tells the format.
    source = io.BytesIO(path.read_bytes()) if path.suffix.lower() == ".xls" else path
    with CalamineWorkbook.from_object(source) as book:
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, None
            elif about.typ == SheetTypeEnum.WorkSheet:
                try:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                    merged = sheet.merged_cell_ranges
                except MergedCellsNotSupported:
                    sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
                yield about.name, _rows(sheet, merged)


def _rows(
    sheet: CalamineSheet, merged: list[tuple[tuple[int, int], tuple[int, int]]]
) -> _NumberedRows:
    """From the first column that holds anything."""
    rows: dict[int, list[str]] = {}
    for index, values in enumerate(sheet.iter_rows()):
        if values.count("") < len(values) and any(cells := list(map(_text, values))):
            rows[index] = cells
    # Cells that are merged down a column, as pandas writes an index, hold for each of their rows.
    indexes = list(rows)
    for (top, left), (bottom, right) in merged:
        column = left - (sheet.start or (0, 0))[1]
        if left == right and 0 <= column < len(rows.get(top, ())):
            for index in indexes[bisect(indexes, top) : bisect(indexes, bottom)]:
                rows[index][column] = rows[top][column]
    return [(index + 1, cells) for index, cells in rows.items()]


def _text(value: object) -> str:
    """As a CSV file of the sheet would have it, but with dates in ISO form."""
    match value:
        case str():
            return value.strip()
        case bool():
            return str(value).upper()
        case float():
            # Spreadsheets show 15 digits, which hides the errors of rounding.
            return str(int(value)) if value.is_integer() and abs(value) < 1e20 else f"{value:.15g}"
        case datetime.date() | datetime.time():
            return value.isoformat().removesuffix("T00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


if __name__ == "__main__":
    try:
        sys.stdout.write(json.dumps(list(_sheets(Path(sys.argv[1])))))
    except PasswordError:
        sys.exit("It has a password")
    except CalamineError as error:
        sys.exit(str(error))
