"""Plain text: counts in words, and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, most: int = 100) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    return "".join(map(_csv_line, rows))


def _csv_line(row: Sequence[Any]) -> str:
    # The writer quotes a cell for a carriage return only if its own lines end with one.
    line = io.StringIO()
    csv.writer(line, lineterminator="\r\n").writerow(map(_cell, row))
    return line.getvalue().removesuffix("\r\n") + "\n"


def _cell(value: Any) -> Any:
    if isinstance(value, list | tuple | dict):
        return msgspec.json.encode(value).decode()
    # A spreadsheet would run such a cell as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value
