"""Plain text: counts and scores in words, and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, Protocol

import msgspec


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def joined_by_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def plain_number(value: float, digits: int = 3) -> str:
    """With so many significant digits, and never an exponent."""
    return f"{Decimal(f'{value:.{digits}g}'):f}"


class HasScore(Protocol):
    @property
    def score(self) -> float: ...


def standing(item: HasScore, ranking: Iterable[HasScore]) -> str:
    """A score means something only beside the others of its answer."""
    best = max(other.score for other in ranking)
    if item.score >= best or best <= 0:
        return "top score"
    percent = min(round(100 * item.score / best), 99)
    return f"{percent}% of the top score" if percent > 0 else "under 1% of the top score"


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
