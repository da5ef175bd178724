"""Numbers with a decimal point or comma, and with or without marks between the thousands."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

_SPACERS = " \u00a0\u2009\u202f'\u2019"
_OTHER = {".": ",", ",": "."}
_WRITTEN = {
    mark: re.compile(
        rf"[+-]?([0-9]+|[1-9][0-9]{{0,2}}([{other}{_SPACERS}])([0-9]{{2,3}}\2)*[0-9]{{3}})"
        rf"([{mark}][0-9]+)?([eE][+-]?[0-9]+)?"
    )
    for mark, other in _OTHER.items()
}
_TO_PLAIN = {mark: str.maketrans(mark, ".", other + _SPACERS) for mark, other in _OTHER.items()}
_LOSSLESS = re.compile(
    r"0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]+|-?[1-9](\.[0-9]+)?[eE][+-][0-9]{2}"
)
_IP_ADDRESS = re.compile(r"([12]?[0-9]{1,2}\.){3}[12][0-9]{2}")
_SURE_LENGTH = 17
_SAMPLE_ROWS = 1_000


def is_number(text: str) -> bool:
    """Whether the text can become a number without loss, as 007 cannot."""
    if not _LOSSLESS.fullmatch(text):
        return False
    return len(text) <= _SURE_LENGTH or repr(float(text)) == text


def as_number(text: str) -> float:
    return int(text) if text.lstrip("-").isdecimal() else float(text)


def readings(text: str) -> Mapping[str, str]:
    """For each decimal mark with which the text is a number, that number written like 1234.5."""
    return _readings(text) if text[-1:].isdigit() and len(text) < 40 else {}


@lru_cache(maxsize=10_000)
def _readings(text: str) -> Mapping[str, str]:
    if _IP_ADDRESS.fullmatch(text):
        return {}
    return {
        mark: text.translate(_TO_PLAIN[mark]) for mark in _OTHER if _WRITTEN[mark].fullmatch(text)
    }


@dataclass
class _Evidence:
    """What the cells of a column show."""

    decimal_marks: set[str] = field(default_factory=set)
    doubtful_marks: set[str] = field(default_factory=set)
    """Those of numbers such as 1.200."""
    has_final_zero: bool = False
    """In such a number."""
    integer_lengths: set[int] = field(default_factory=set)
    has_text: bool = False

    def add(self, text: str) -> None:
        if text.isdecimal():
            self.integer_lengths.add(len(text))
        found = readings(text)
        self.has_text = self.has_text or not any(map(is_number, found.values()))
        if len(found) == 1:
            self.decimal_marks.update(found)
        elif found and found["."] != found[","]:
            self.doubtful_marks.add(text[-4])
            self.has_final_zero |= text.endswith("0")


class NumberColumns:
    """A column has one way of writing numbers. It is read ahead only if a cell leaves that open."""

    def __init__(self, rows: Callable[[], Iterable[Mapping[str, Any]]], separator: str) -> None:
        """`rows` starts from the top at each call. `separator` is empty except for text files."""
        self._rows, self._separator = rows, separator
        self._marks: dict[tuple[str, str], str | None] = {}

    def plain(self, column: str, text: str) -> str | None:
        """A number written like 1234.5, and other text as it is. None if it may be two numbers."""
        if text.replace(".", "", 1).isdecimal() and (
            text[-4:-3] != "." or self._marks.get((column, ".")) == "."
        ):
            return text
        found = readings(text)
        if len(found) < 2 or found["."] == found[","]:
            return next(iter(found.values()), text)
        if (key := (column, text[-4])) not in self._marks:
            self._marks[key] = self._decimal_mark(*key)
        mark = self._marks[key]
        return found[mark] if mark else None

    def are_numbers(self, column: str) -> bool:
        own = self._whole[column]
        return not own.has_text and len(own.decimal_marks) < 2

    def _decimal_mark(self, column: str, mark: str) -> str | None:
        """For a number that has `mark` before its last three digits."""
        has_usual_point = mark == "." and self._separator in (",", " ")
        top = self._sample[column]
        if mark == "." and top.decimal_marks == {"."}:
            return mark
        if has_usual_point and not (top.decimal_marks or top.integer_lengths):
            return mark
        own = self._whole[column]
        if len(own.decimal_marks) == 1:
            return min(own.decimal_marks)
        if has_usual_point:
            return mark
        if len(own.doubtful_marks) > 1 or (own.decimal_marks and self._separator):
            return None
        # The cells that a workbook holds as numbers have a point, whatever its texts have.
        if len(self._marks_of_table) == 1 and (self._separator or mark == ","):
            return min(self._marks_of_table)
        if max(own.integer_lengths, default=0) > 3:
            return mark
        is_usual = mark == ("," if self._separator == ";" else ".")
        # No format writes 950 without decimals and 1.2 as 1.200.
        if own.integer_lengths & {2, 3} and (own.has_final_zero or not is_usual):
            # But a spreadsheet writes each cell in its own, and only semicolons suggest commas.
            return None if mark == "." and is_usual else _OTHER[mark]
        return mark if is_usual else None

    @cached_property
    def _marks_of_table(self) -> set[str]:
        columns = [column for column in self._whole.values() if not column.has_text]
        return {mark for column in columns for mark in column.decimal_marks}

    @cached_property
    def _sample(self) -> dict[str, _Evidence]:
        return _evidence(islice(self._rows(), _SAMPLE_ROWS))

    @cached_property
    def _whole(self) -> dict[str, _Evidence]:
        return _evidence(self._rows())


def _evidence(rows: Iterable[Mapping[str, Any]]) -> dict[str, _Evidence]:
    columns: dict[str, _Evidence] = defaultdict(_Evidence)
    for cells in rows:
        for column, text in cells.items():
            if text and isinstance(text, str):
                columns[column].add(text)
    return columns
