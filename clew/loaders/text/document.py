"""What every reader returns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Literal, NamedTuple

PAGE_TURN = "\f"
ATTACHMENT = "attachment"
"""The column with the name under which a document was attached to a message."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.]?(\d\d)|[-/.](\d))(?:[-/.]?(\d\d?))?(?:\D.*|\d{4,}.*)?")
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})\b.*")
_YEAR = re.compile(r"\b[12]\d{3}\b")
_DAY = re.compile(r"(?<![\d:+])\d\d?(?![\d:])")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DATE = (
    rf"(?:(?:[a-z]{{3,6}}day|[a-z]{{3}}), )?(?:(?:\d\d?(?:st|nd|rd|th|\.)? (?:of )?)?{_MONTH}"
    r"(?: \d\d?(?:st|nd|rd|th)?)?,? [12]\d{3}|[12]\d{3}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.][12]\d{3})"
)
_DATE_LINE = re.compile(_DATE, re.IGNORECASE)
_DATE_FIELD = re.compile(
    rf"(?:(?:to|from|subject|title|author|re): .{{0,300}} (?=date:))?"
    rf"(?:dated?|published)(?: ?[:|]){{1,2}}\s*({_DATE})(?!\d)",
    re.IGNORECASE,
)
_OPENING_PASSAGES = 15
_OPENING_LENGTH = 1_000
_LONGEST_DATE = 40
_TEMPLATE_TITLES = ("PowerPoint Presentation", "Word Document", "untitled", "(anonymous)")


Layout = Literal["heading", "note", "furniture", "quoted"]
"""What a passage is, if it is not ordinary prose. Contents and signatures are furniture.

What a message takes from an earlier one is quoted.
"""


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
    is_message: bool = False
    is_attached: bool = False

    @property
    def has_content(self) -> bool:
        """Even a message with no text says who wrote to whom."""
        if self.is_message and "from" in self.columns and len(self.columns) > 1:
            return True
        return any(passage.text.strip() for passage in self.passages)


def titled(title: str, passages: list[Passage]) -> list[Passage]:
    """A title with nothing below it heads nothing: it is the text."""
    return (
        [Passage(title, layout="heading" if passages else None), *passages] if title else passages
    )


def described(passages: list[Passage], title: str | None, created: str) -> Document:
    """With a file's properties. When it was created says nothing of when it was written."""
    document = Document(passages, date=stated_date(passages))
    document.title = None if title in _TEMPLATE_TITLES else title or None
    if day := iso_date(created):
        document.columns["created"] = day
    return document


def stated_date(passages: Sequence[Passage]) -> str | None:
    """The date that a text gives itself near its start, as "Date: …" or alone on a line.

    A text with other dates on such lines is a diary or a log, and has none.
    """
    opening, length = [], 0
    for passage in islice((p for p in passages if p.text.strip()), _OPENING_PASSAGES):
        if length < _OPENING_LENGTH:
            opening.append(passage)
        length += len(passage.text)
    for dates_in in (_dates_in_fields, _dates_alone):
        if any(dates_in(opening)):
            dates = set(dates_in(passages))
            return dates.pop() if len(dates) == 1 else None
    return None


def _dates_in_fields(passages: Sequence[Passage]) -> Iterator[str | None]:
    return (iso_date(found[1]) for found in map(_DATE_FIELD.match, _lines(passages)) if found)


def _dates_alone(passages: Sequence[Passage]) -> Iterator[str | None]:
    short = (line for line in _lines(passages) if len(line) <= _LONGEST_DATE)
    return (iso_date(line) for line in short if _DATE_LINE.fullmatch(line))


def _lines(passages: Sequence[Passage]) -> Iterator[str]:
    return (line.strip() for passage in passages for line in passage.text.splitlines())


def iso_date(written: str | None) -> str | None:
    """As much of a date as is beyond doubt: only the year of 01/02/2024."""
    written = (written or "").strip()
    if parts := _YEAR_FIRST.fullmatch(written):
        # Databases write 0000-00-00 or 0001-01-01 for no date.
        return None if int(parts[1]) <= 1 else _valid(parts[1], parts[2] or parts[3], parts[4])
    if parts := YEAR_LAST.fullmatch(written):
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
