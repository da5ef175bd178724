"""The time between two dates, either of which may be left open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clew.analytics.arrays import Array
from clew.errors import InputError
from clew.progress import notice

_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")


@dataclass(frozen=True)
class Period:
    before: str | None = None
    after: str | None = None

    def __post_init__(self) -> None:
        for date in (self.before, self.after):
            if date is not None and not _DATE.fullmatch(str(date)):
                raise InputError(f"Write a date as 1988, 1988-03 or 1988-03-31, not {date!r}.")

    def __bool__(self) -> bool:
        return self.before is not None or self.after is not None

    def admits(self, date: str) -> bool:
        """Only if it is certain: 1988 is neither before nor after 1988-03."""
        before, after = str(self.before or ""), str(self.after or "")
        is_early = not before or date[: len(before)] < before[: len(date)]
        is_late = not after or date[: len(after)] > after[: len(date)]
        return bool(date) and is_early and is_late

    def admitted(self, dates: Sequence[str]) -> Array:
        return np.array([self.admits(date) for date in dates], bool)


def check_dates(dates: Sequence[str]) -> None:
    """Before documents are chosen by these. An empty one stands for no date."""
    if not any(dates):
        raise InputError("No document has a date, so none can be chosen by it.")
    if undated := dates.count(""):
        notice(f"Documents that are left out because they have no date: {undated:,}.")


ANY_TIME = Period()
