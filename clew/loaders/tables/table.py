"""The tables of a file: one for CSV or TSV, and one for each sheet of a workbook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path

from clew.errors import InputError
from clew.loaders.tables.delimited import DelimitedFile, Row
from clew.loaders.tables.headers import find_header
from clew.loaders.tables.workbooks import read_sheets, workbook_format
from clew.progress import notice
from clew.reading import FileLog
from clew.results.text import counted


@dataclass(frozen=True)
class Table:
    path: Path
    log: FileLog
    """Its `file` is the table's name in a report, and its `format` is filled in."""
    rows: Callable[[], Iterator[Row]]
    """From the top at each call: those that hold anything, each cell without spaces around it."""
    separator: str = ""
    sheet: str = ""

    def __str__(self) -> str:
        """For messages: "data/book.xlsx, sheet People"."""
        return f"{self.path}, sheet {self.sheet}" if self.sheet else str(self.path)

    @property
    def unit(self) -> str:
        """What a row's number counts."""
        return "row" if self.sheet else "line"

    def place(self, number: int) -> str:
        return f"{self}, {self.unit} {number}"

    def named_cells(
        self, names: Sequence[str], rows: Iterable[Row]
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's number and cells. One with too many cells is skipped and logged."""
        width = len(names)
        for line, cells in rows:
            if len(cells) == width:
                yield line, dict(zip(names, cells, strict=False))
            elif any(cells[width:]):
                cause = f"{len(cells)} cells under {counted(width, 'column name')}"
                if self.separator:
                    cause += ". A cell that holds the separator needs quotation marks"
                self.log.skip(f"{self.unit} {line}", cause)
            else:
                yield line, dict(zip(names, chain(cells, repeat("")), strict=False))


def read_tables(path: Path, new_log: Callable[[str], FileLog] = FileLog) -> list[Table]:
    """`new_log`, such as `Reading.log`, is called with the name of each table and hidden sheet."""
    if not (format_ := workbook_format(path)):
        file = DelimitedFile(path)
        log = new_log(path.name)
        log.format = file.format
        return [Table(path, log, file.rows, file.separator)]
    tables = []
    for sheet, rows in read_sheets(path).items():
        if rows == []:
            continue
        log = new_log(f"{path.name}, sheet {sheet}")
        log.format = format_
        if rows is None:
            log.leave_out("the sheet", "it is hidden")
        else:
            tables.append(Table(path, log, rows.__iter__, sheet=sheet))
    return tables


def tables_with(path: Path, is_header: Callable[[list[str]], object]) -> list[Table]:
    """The sheets that have such a header, or else the first table. A notice names the others."""
    logs: list[FileLog] = []

    def new_log(name: str) -> FileLog:
        logs.append(FileLog(name))
        return logs[-1]

    tables = read_tables(path, new_log)
    if not tables:
        raise InputError(f"{path} has no sheet that is visible and holds anything.")
    if len(tables) > 1:
        tables = [table for table in tables if find_header(table.rows(), is_header)] or tables[:1]
    for log in logs:
        if all(log is not table.log for table in tables):
            reason = "it is hidden" if log.omissions else "it does not have the columns"
            notice(f"{log.file} is left out: {reason}.")
    return tables


def read_rows(path: Path) -> Iterator[Row]:
    """Of a CSV or TSV file."""
    return DelimitedFile(path).rows()
