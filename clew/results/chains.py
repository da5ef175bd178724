"""The answer to a chain question, and a report with all that a reader needs to check it."""

from datetime import datetime
from pathlib import Path
from typing import Any

from clew.errors import InputError
from clew.folders import StrPath
from clew.results.base import ListResult, Result, Table
from clew.results.drawing import drawing_of
from clew.results.hops import Chain, Hop
from clew.results.html import render
from clew.results.sources import SourceSummary

DEFAULT_HOPS, MAX_HOPS = 5, 12
"""The usual limit on the hops of a chain, and the highest."""


class ChainAnswer(ListResult, frozen=True, kw_only=True):
    topics: tuple[str, ...]
    method: str
    chains: tuple[Chain, ...]
    truncated: bool = False
    """The search stopped at its budget, so further chains may exist."""
    stale: bool = False
    reason: str | None = None
    """Why there is no chain, where there is none."""

    def table(self) -> Table:
        columns = "topics chain score hop from phrase to strength source evidence origin url"
        columns += " from_id to_id statement denied reading date"
        topics = " | ".join(self.topics)
        rows = [
            (topics, rank, chain.score, number, *_cells(hop), start.id, end.id, *_reading(hop))
            for rank, chain in enumerate(self.chains, 1)
            for number, (start, end, hop) in enumerate(chain.steps, 1)
        ]
        return columns.split(), rows

    def _repr_html_(self) -> str:
        return render("chains.html", answer=self, drawing=drawing_of(self.chains))


class FailedPair(Result, frozen=True):
    """Stands in for the answer to one pair of a batch, so that the other pairs still get theirs."""

    topics: tuple[str, ...]
    error: dict[str, object]


def _cells(hop: Hop) -> tuple[object, ...]:
    cited = hop.evidence[0]
    return (
        hop.start,
        hop.phrase,
        hop.end,
        hop.strength,
        hop.source,
        cited.text,
        cited.origin,
        cited.url,
    )


def _reading(hop: Hop) -> tuple[object, ...]:
    cited = hop.evidence[0]
    return str(hop.told), hop.denied, cited.reading, cited.date


class ChainReport(Result, frozen=True):
    answer: ChainAnswer
    options: dict[str, Any]
    sources: tuple[SourceSummary, ...]
    made: datetime

    def to_html(self) -> str:
        """One page with no script, which loads nothing."""
        return render("report.html", report=self, body=self.answer._repr_html_())

    def save(self, path: StrPath) -> None:
        try:
            Path(path).expanduser().write_text(self.to_html(), encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def _repr_html_(self) -> str:
        return self.answer._repr_html_()
