"""The answer to a chain question."""

from clew.results.base import ListResult, Result, Table
from clew.results.drawing import drawing_of
from clew.results.hops import Chain, Hop
from clew.results.html import render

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
        rows = [
            (" | ".join(self.topics), rank, chain.score, number, *_cells(hop), start.id, end.id)
            for rank, chain in enumerate(self.chains, 1)
            for number, (start, end, hop) in enumerate(chain.steps, 1)
        ]
        return [*columns.split(), "from_id", "to_id"], rows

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
