"""The answer to a chain question, and a report with all that a reader needs to check it."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from clew.errors import InputError, missing_extra
from clew.folders import StrPath
from clew.results.base import ListResult, Result, Table
from clew.results.drawing import MOST_CHAINS, drawing_of
from clew.results.hops import Chain, Hop
from clew.results.html import render
from clew.results.sources import SourceSummary
from clew.results.text import counted, shortened

if TYPE_CHECKING:
    import networkx

DEFAULT_HOPS, MAX_HOPS = 5, 12
"""The usual limit on the hops of a chain, and the highest."""
MOST_PATTERNS = 50
WEAK_BELOW = 80
"""Below this percentile, one pair in five is connected as strongly by chance."""


class Pattern(Result, frozen=True):
    """The paths between two topics that have the same types and relations."""

    meta_path: str
    paths: int
    percentile: float | None

    @property
    def summary(self) -> str:
        share = "" if self.percentile is None else f", percentile {self.percentile:g}"
        return counted(self.paths, "path") + share


class ChainAnswer(ListResult, frozen=True, kw_only=True):
    topics: tuple[str, ...]
    method: str
    chains: tuple[Chain, ...]
    truncated: bool = False
    """The search stopped at its budget, so further chains may exist."""
    stale: bool = False
    reason: str | None = None
    """Why there is no chain, where there is none."""
    percentile: float | None = None
    """Among the connections of other pairs of like types and degrees. None if there are too few."""
    weak: bool = False
    """Chance would do as well."""
    patterns: tuple[Pattern, ...] = ()
    patterns_truncated: bool = False
    """There are more patterns, or more paths in one, than were counted."""

    def __len__(self) -> int:
        return len(self.chains)

    def __iter__(self) -> Iterator[Chain]:
        return iter(self.chains)

    @overload
    def __getitem__(self, index: int) -> Chain: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Chain, ...]: ...

    def __getitem__(self, index: int | slice) -> Chain | tuple[Chain, ...]:
        return self.chains[index]

    def __repr__(self) -> str:
        topics = shortened(" – ".join(self.topics))
        if not self.chains:
            return f"<ChainAnswer {topics}: no chain>"
        parts = [counted(len(self), "chain"), f"best {shortened(' – '.join(self[0].outline))}"]
        parts += [] if self.percentile is None else [f"percentile {self.percentile:g}"]
        return f"<ChainAnswer {topics}: {', '.join(parts + ['weak'] * self.weak)}>"

    @property
    def verdict(self) -> str | None:
        """`percentile` and `weak` in words."""
        if self.percentile is None:
            return None
        share = f"stronger than {int(self.percentile)}% of those between similar pairs"
        if self.weak:
            return f"This connection is weak: chance would do as well. It is {share}."
        return f"This connection is {share}."

    @property
    def uncounted(self) -> str | None:
        """`patterns_truncated` in words."""
        return "There are more paths than were counted." if self.patterns_truncated else None

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """The chains as one graph. Nodes are keys, and each edge points the way its fact does."""
        try:
            import networkx
        except ImportError as error:
            raise missing_extra("A networkx graph", "networkx", "networkx") from error
        graph = networkx.MultiDiGraph()
        for rank, chain in enumerate(self.chains, 1):
            for concept in chain.concepts:
                graph.add_node(
                    concept.key, name=concept.name, type=concept.type, source=concept.source
                )
            for start, end, hop in chain.steps:
                tail, head = (end.key, start.key) if hop.reversed else (start.key, end.key)
                if not graph.has_edge(tail, head, hop.relation):
                    graph.add_edge(tail, head, hop.relation, chain=rank, **_attributes(hop))
        return graph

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
        return render(
            "chains.html", answer=self, drawing=drawing_of(self.chains), most_drawn=MOST_CHAINS
        )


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


def _attributes(hop: Hop) -> dict[str, object]:
    """Plain values alone, which every format of networkx can write."""
    cited = hop.evidence[0]
    return {
        "relation": hop.relation,
        "strength": hop.strength,
        "evidence": cited.text,
        "citation": cited.citation,
        "denied": hop.denied,
        "inferred": hop.inferred,
    }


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
