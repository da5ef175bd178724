"""CSV and TSV: the separator, and which quotation marks enclose a cell and which are text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from clew.errors import InputError
from clew.loaders.tables.lines import read_lines
from clew.progress import notice

_FORMATS = {"\t": "TSV", ",": "CSV", ";": "CSV with semicolons", "|": "CSV with vertical bars"}
_SAMPLE_LINES = 200
_LONGEST_CELL = 1 << 24
_QUOTED = r' *"((?:[^"]++|"")*+)" *'

csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))


class Row(NamedTuple):
    line: int
    cells: list[str]


class DelimitedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        lines = read_lines(path)
        self._sample = list(islice(lines, _SAMPLE_LINES))
        # The first pass goes on from the sample, since a pipe cannot be opened again.
        self._unread: Iterator[str] | None = lines
        self.separator, self._width = _layout(self._sample)
        self.format = _FORMATS[self.separator] if self._width > 1 else "Table of one column"
        self._noticed: set[str] = set()

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything, each cell without the spaces around it."""
        rest = self._unread or islice(read_lines(self._path), _SAMPLE_LINES, None)
        self._unread = None
        is_whole = len(self._sample) < _SAMPLE_LINES
        for line, cells in self._records(chain(self._sample, () if is_whole else rest)):
            cells = [*map(str.strip, cells)]
            may_be_wrapping = line == 1 or len(cells) == 1
            if any(cells) and not (may_be_wrapping and _is_wrapping(line, cells)):
                yield Row(line, cells)

    def _records(self, lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
        taken: list[str] = []
        put_back: list[str] = []

        def take() -> Iterator[str]:
            while line := put_back.pop() if put_back else next(lines, ""):
                taken.append(line)
                yield line

        number = 1
        while True:
            try:
                for cells in _reader(take(), self.separator, strict=True):
                    if len(taken) > 1 and self._are_rows(number, taken):
                        break
                    yield number, cells
                    number += len(taken)
                    taken.clear()
                else:
                    return
            except csv.Error:
                if cells := self._loosely_quoted(number, taken, take()):
                    yield number, cells
                    number += len(taken)
                    taken.clear()
                    continue
            self._notice(number, "a quotation mark is left open, so it is read as part of the text")
            # The last line may open a real cell of several lines.
            if len(taken) > 1:
                put_back.append(taken.pop())
            yield from enumerate((_split(line, self.separator) for line in taken), number)
            number += len(taken)
            taken.clear()

    def _are_rows(self, number: int, enclosed: list[str]) -> bool:
        """Whether two stray quotation marks enclose these lines, as those of a real cell would."""
        lines = [line for line in enclosed if line.strip()]
        if len(lines) == 1 or not all(self.separator in line for line in lines):
            return False
        starts = [line.partition(self.separator)[0] for line in lines]
        if _are_counted(starts):
            return True
        # A comma in prose has a space after it, and a program that quotes cells doubles the marks.
        if self.separator != "\t" and any(f"{self.separator} " in line for line in lines):
            return False
        if not all(self._is_row(line) and '""' not in line for line in lines):
            return False
        if len(lines) == 2 or "" in starts or (self._width == 2 and self.separator != "\t"):
            self._notice(number, "a quoted cell takes in the next line, which looks like a row")
            return False
        return True

    def _loosely_quoted(self, number: int, taken: list[str], more: Iterator[str]) -> list[str]:
        """The cells of a row that breaks the rules of quoting. Nothing, if a mark is left open.

        `taken` has the row's lines so far, and gains those that are read from `more`.
        """
        try:
            cells = next(_reader(chain(list(taken), more), self.separator))
        except csv.Error:
            cells = []
        text, below = "".join(taken), [line for line in taken[1:] if line.strip()]
        if not below and cells:
            return _split(text, self.separator)
        opens_cell = re.compile(rf'[^"]*[{self.separator}]"\w').match
        rows = sum(1 for line in below if self._is_row(line) or opens_cell(line))
        if below and 2 * rows >= len(below) and not self._is_closed(text):
            return []
        if not cells or text.count('"') % 2:
            raise InputError(
                f"{self._path}, line {number}: the row never ends. Is a quotation mark left open? "
                f"A cell can have {_LONGEST_CELL >> 20} million characters."
            )
        if not self._is_closed(text):
            self._notice(number, f"a quoted cell with stray quotation marks has {len(taken)} lines")
        return cells

    def _is_row(self, line: str) -> bool:
        width = len(_split(line, self.separator)) if '"' in line else line.count(self.separator) + 1
        return width == self._width or (self.separator == "\t" and 1 < width < self._width)

    def _is_closed(self, text: str) -> bool:
        """Whether each line break is within a cell that is rightly quoted."""
        unquoted = re.sub(
            rf"(^|(?<=[{self.separator}])){_QUOTED}(?=[{self.separator}]|$)", "", text.rstrip()
        )
        return not re.search("[\r\n]", unquoted)

    def _notice(self, number: int, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            notice(f"{self._path}, line {number}: {message}.")


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _split(line: str, separator: str) -> list[str]:
    """The cells of one line. A quotation mark that does not enclose a whole cell is text."""
    cell = rf"(?:{_QUOTED}|([^{separator}]*))[{separator}]"
    found = re.findall(cell, line.rstrip("\r\n") + separator)
    return [quoted.replace('""', '"') or plain for quoted, plain in found]


def _are_counted(ids: list[str]) -> bool:
    """Such as n7, n8 and n9."""
    numbers = [int(found[1]) for id_ in ids if (found := re.fullmatch(r"\D*+(\d{1,18})", id_))]
    return len(numbers) == len(ids) and all(b == a + 1 for a, b in pairwise(numbers))


def _layout(sample: list[str]) -> tuple[str, int]:
    """The separator, and the usual number of cells in a row."""
    fits = {separator: _fit(_reader(sample, separator)) for separator in _FORMATS}
    if sample[0].count('"') % 2 and not any(count for _, count, _ in fits.values()):
        # An open quotation mark may have hidden every separator.
        fits = {separator: _fit(_split(line, separator) for line in sample) for separator in fits}
    if fits[";"][:2] == fits[","][:2] and not re.search(r"\D,|,\D", "".join(sample)):
        del fits[","]  # They are decimal commas.
    separator = max(fits, key=lambda candidate: fits[candidate][:2])
    return separator, fits[separator][2]


def _fit(rows: Iterable[list[str]]) -> tuple[bool, int, int]:
    """Whether most rows, the first among them, have one width; how many do; and that width."""
    try:
        widths = [len(row) for row in rows if "".join(row).strip()]
    except csv.Error:
        widths = []
    if not (counts := Counter(width for width in widths if width > 1)):
        return False, 0, 1
    ((width, most),) = counts.most_common(1)
    return 2 * most >= len(widths) and counts[widths[0]] == most, most, width


def _is_wrapping(line: int, cells: list[str]) -> bool:
    """Excel's "sep=;" in the first line, or the fence around a table copied from Markdown."""
    if line == 1 and cells[0].startswith("sep="):
        return True
    return len(cells) == 1 and cells[0].startswith("```")
