"""Plain text: counts and scores in words, and CSV."""

import re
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
    # A row of one empty cell must not be an empty line, which readers skip.
    return "".join((",".join(map(_cell, row)) or '""') + "\n" for row in rows)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple | dict):
        value = msgspec.json.encode(value).decode()
    # A spreadsheet would run such a cell as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        value = f"'{value}"
    text = "" if value is None else str(value)
    # LibreOffice also splits at semicolons and tabs, for which Python's writer does not quote.
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[",;\t\r\n]', text) else text
