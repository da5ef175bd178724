"""A question of `between` or `discover`, checked."""

import re
from dataclasses import dataclass

from clew.errors import InputError

LINKS_SHOWN = 5
"""For each concept that `discover` lists."""
_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")


@dataclass(frozen=True)
class DiscoveryQuestion:
    topics: tuple[str, ...]
    k: int
    types: tuple[str, ...]
    before: str | None
    after: str | None
    window: str | None
    method: str = "best"

    def __post_init__(self) -> None:
        if len(set(self.topics)) < len(self.topics):
            raise InputError("Give two different topics.")
        for date in (self.before, self.after):
            if date is not None and not _DATE.fullmatch(str(date)):
                raise InputError(f"Write a date as 1988, 1988-03 or 1988-03-31, not {date!r}.")

    @property
    def is_dated(self) -> bool:
        return self.before is not None or self.after is not None

    @property
    def needs_documents(self) -> bool:
        return self.is_dated or self.window is not None or self.method != "best"

    @property
    def limits(self) -> str:
        """To end a sentence about an empty answer."""
        return " within these types and dates" if self.types or self.is_dated else ""

    def admits(self, date: str) -> bool:
        """Only if it is certain: 1988 is neither before nor after 1988-03."""
        before, after = str(self.before or ""), str(self.after or "")
        is_early = not before or date[: len(before)] < before[: len(date)]
        is_late = not after or date[: len(after)] > after[: len(date)]
        return is_early and is_late
