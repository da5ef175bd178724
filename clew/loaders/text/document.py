"""What every reader returns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

PAGE_TURN = "\f"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.]?(\d\d)|[-/.](\d))(?:[-/.]?(\d\d?))?(?:\D.*|\d{4,}.*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})\b.*")
_YEAR = re.compile(r"\b[12]\d{3}\b")
_DAY = re.compile(r"(?<![\d:+])\d\d?(?![\d:])")


Layout = Literal["heading", "note", "furniture"]
"""What a passage is, if it is not ordinary prose. Furniture is contents, signatures and the like."""


class Passage(NamedTuple):
    """A paragraph, heading, list item or table row. No sentence runs from one to the next."""

    text: str
    """`PAGE_TURN` replaces the space where the next page begins."""
    page: int | None = None
    layout: Layout | None = None


@dataclass
class Document:
    passages: list[Passage]
    title: str | None = None
    id: str | None = None
    date: str | None = None
    """YYYY, YYYY-MM or YYYY-MM-DD."""
    url: str | None = None
    columns: dict[str, str | list[str]] = field(default_factory=dict)
    headings: Sequence[str] = ()
    """Subject headings that an indexer gave it."""
    has_pmid: bool = False
    """The id is PubMed's, which a number alone does not show."""
    is_part: bool = False
    """One of several in its file, such as a row."""


def titled(title: str, passages: list[Passage]) -> list[Passage]:
    """A title with nothing below it heads nothing: it is the text."""
    return (
        [Passage(title, layout="heading" if passages else None), *passages] if title else passages
    )


def iso_date(written: str | None) -> str | None:
    """As much of a date as is beyond doubt: only the year of 01/02/2024."""
    written = (written or "").strip()
    if parts := _YEAR_FIRST.fullmatch(written):
        return _valid(parts[1], parts[2] or parts[3], parts[4])
    if parts := _YEAR_LAST.fullmatch(written):
        first, second = parts[1], parts[3]
        readings = {_valid(parts[4], second, first), _valid(parts[4], first, second)}
        full_dates = [reading for reading in readings if reading.count("-") == 2]
        return full_dates[0] if len(full_dates) == 1 else parts[4]
    if not (year := _YEAR.search(written)):
        return None
    named = [word[:3] for word in re.findall("[a-z]{3,}", written.lower()) if word[:3] in _MONTHS]
    if not named:
        return year[0]
    day = _DAY.search(written)
    return _valid(year[0], str(_MONTHS.index(named[0]) + 1), day and day[0])


def _valid(year: str, month: str, day: str | None) -> str:
    try:
        return date(int(year), int(month), int(day or 1)).isoformat()[: 10 if day else 7]
    except ValueError:
        return year
