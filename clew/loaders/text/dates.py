"""A column of dates, which has one way of writing them."""

import re
from collections.abc import Callable, Collection
from datetime import date, timedelta

from clew.loaders.text.document import iso_date

_NUMBER = re.compile(r"-?\d{1,19}(?:[.,]\d+)?(?:[eE]\+\d\d)?")
_COMPACT = re.compile(
    r"-?\d{1,4}(?:\.0+)?|[12]\d{3}[01]\d(?:[0-3]\d)?(?:\.0+)?|"
    r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d(?:[0-5]\d){0,2}|\d{4}\.\d\d?"
)
"""A year, or a date without separators."""
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})\b.*")
_SPREADSHEET_ZERO, _UNIX_ZERO = date(1899, 12, 30), date(1970, 1, 1)
_MOST_DAYS = 100_000
_MOST_SECONDS = 10**10
_SECONDS_A_DAY = 24 * 60 * 60


def date_reader(column: Collection[str]) -> Callable[[str], str | None]:
    """One 25/03/2024 settles every 01/02/2024, and the largest number the unit of all."""
    largest = max((abs(n) for value in column if (n := _count(value)) is not None), default=0)
    zero, units_a_day = _SPREADSHEET_ZERO, 1
    if largest >= _MOST_DAYS:
        zero, units_a_day = _UNIX_ZERO, _SECONDS_A_DAY
        while largest >= _MOST_SECONDS:
            largest, units_a_day = largest / 1000, units_a_day * 1000
    numbered = list(filter(None, map(_DAY_AND_MONTH.fullmatch, column)))
    has_day_first, has_day_second = (any(int(own[n]) > 12 for own in numbered) for n in (1, 3))
    # Those who write 1.2.2024 put the day first.
    has_day_first |= not has_day_second and all(own[2] == "." for own in numbered)

    def read(written: str) -> str | None:
        if (count := _count(written)) is not None:
            return str(zero + timedelta(count // units_a_day))
        if has_day_first != has_day_second and (parts := _DAY_AND_MONTH.fullmatch(written)):
            day, month = (parts[1], parts[3]) if has_day_first else (parts[3], parts[1])
            return iso_date(f"{parts[4]}-{month}-{day}")
        return iso_date(written)

    return read


def doubtful_dates(column: Collection[str], read: Callable[[str], str | None]) -> list[str]:
    """Those that have a day and a month, of which only the year could be read."""
    numbered = filter(None, map(_DAY_AND_MONTH.fullmatch, column))
    return sorted(parts[0] for parts in numbered if read(parts[0]) == parts[4])


def _count(written: str) -> float | None:
    """Of days since 1900, as in a spreadsheet, or of seconds or their thousandths since 1970."""
    is_count = _NUMBER.fullmatch(written) and not _COMPACT.fullmatch(written)
    return float(written.replace(",", ".")) if is_count else None
