"""A question of `between` or `discover`, checked."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from clew.analytics.periods import Period
from clew.results.discovery import Discovery, Link

Found = TypeVar("Found", Link, Discovery)

_LINKS_SHOWN, _MOST_LINKS = 5, 1_000


@dataclass(frozen=True)
class DiscoveryQuestion:
    topics: tuple[str, ...]
    k: int
    types: tuple[str, ...]
    period: Period
    window: str | None
    method: str = "best"
    to: str | None = None

    @property
    def links_shown(self) -> int:
        """For each concept that `discover` lists."""
        return _LINKS_SHOWN if self.to is None else _MOST_LINKS

    @property
    def needs_documents(self) -> bool:
        return bool(self.period) or self.window is not None or self.method != "best"

    @property
    def limits(self) -> str:
        """To end a sentence about an empty answer."""
        return " within these types and dates" if self.types or self.period else ""


@dataclass(frozen=True)
class Ranked(Generic[Found]):
    concepts: list[Found]
    total: int
    """How many had a score, of which these are the best."""
    truncated: bool = False
    """Whether a limit kept some from getting their score."""
