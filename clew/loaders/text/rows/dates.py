"""A column of dates, which has one way of writing them."""

import re
from collections.abc import Callable, Collection
from datetime import date, timedelta
from statistics import median_high

from clew.loaders.text.document import YEAR_LAST, iso_date

_NUMBER = re.compile(r"-?\d{1,19}(?:[.,]\d+)?(?:[eE]\+\d\d)?")
_MONTH = "(?:0[1-9]|1[0-2])"
_COMPACT = re.compile(
    rf"-?\d{{1,4}}(?:\.\d+)?|[12]\d{{3}}{_MONTH}(?:[0-3]\d)?(?:\.0+)?|"
    rf"(?:19|20)\d\d{_MONTH}[0-3]\d[0-2]\d(?:[0-5]\d){{0,2}}"
)
"""A year, or a date without separators."""
_YEAR_ALONE = re.compile(r"\D*\d{4}(?:\.\d+)?")
_SPREADSHEET_ZERO, _UNIX_ZERO = date(1899, 12, 30), date(1970, 1, 1)
_MOST_DAYS = 73_000
_FEWEST_SECONDS, _MOST_SECONDS = 10**8, 41 * 10**8
"""They reach from 1973 to 2100. A smaller number is more likely a date such as 25032024."""
_SECONDS_A_DAY = 24 * 60 * 60


def date_reader(column: Collection[str]) -> Callable[[str], str | None]:
    """One 25/03/2024 settles every 01/02/2024, and the usual size of the numbers their unit."""
    units = [_units_a_day(count) for value in column if (count := _count(value))]
    usual_units = median_high([own for own in units if own] or [0])
    numbered = list(filter(None, map(YEAR_LAST.fullmatch, column)))
    has_day_first, has_day_second = (any(int(own[n]) > 12 for own in numbered) for n in (1, 3))
    # Those who write 1.2.2024 put the day first.
    has_day_first |= not has_day_second and all(own[2] == "." for own in numbered)

    def read(written: str) -> str | None:
        if (count := _count(written)) is not None:
            return _counted_date(count, usual_units)
        if has_day_first != has_day_second and (parts := YEAR_LAST.fullmatch(written)):
            day, month = (parts[1], parts[3]) if has_day_first else (parts[3], parts[1])
            return iso_date(f"{parts[4]}-{month}-{day}")
        return iso_date(written)

    return read


def is_unread(written: str, read: str | None) -> bool:
    """Whether a cell says more than was read of it."""
    has_digits = any(map(str.isdecimal, written.strip("0-")))
    return has_digits and (read is None or (len(read) == 4 and not _YEAR_ALONE.fullmatch(written)))


def _count(written: str) -> float | None:
    """Of days since 1900, as in a spreadsheet, or of seconds or their thousandths since 1970."""
    is_count = _NUMBER.fullmatch(written) and not _COMPACT.fullmatch(written)
    return float(written.replace(",", ".")) if is_count else None


def _units_a_day(count: float) -> int:
    """By its size. 0 if no unit makes a likely date of it."""
    if 0 < count < _MOST_DAYS:
        return 1
    fitting = (own for own in (1, 10**3, 10**6, 10**9) if abs(count) < own * _MOST_SECONDS)
    return _SECONDS_A_DAY * next(fitting, 0) if abs(count) >= _FEWEST_SECONDS else 0


def _counted_date(count: float, usual_units: int) -> str | None:
    units = _units_a_day(count)
    # A day near 1970 is a small number in any unit.
    if units < usual_units and usual_units > _SECONDS_A_DAY and count % usual_units == 0:
        units = usual_units
    zero = _SPREADSHEET_ZERO if units == 1 else _UNIX_ZERO
    return str(zero + timedelta(count // units)) if units else None
