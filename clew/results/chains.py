"""The answer to a chain question."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, overload

from clew.errors import missing_extra
from clew.results.base import ListResult, Result, Table
from clew.results.drawing import Drawing, drawing_of
from clew.results.hops import Chain, Hop
from clew.results.picture import Picture
from clew.results.text import counted, joined_by_and, shortened, standing

if TYPE_CHECKING:
    import networkx

DEFAULT_HOPS, MAX_HOPS = 5, 12
"""The usual limit on the hops of a chain, and the highest."""
MOST_PATTERNS = 50
WEAK_BELOW = 80
"""Below this percentile, one pair in five is connected as strongly by chance."""
_STRENGTHS = {99: "very strong", 95: "strong", WEAK_BELOW: "moderate"}
"""From these percentiles on."""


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
    template = "chains.html"
    most_drawn: ClassVar[int] = 12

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
    names: tuple[str, ...] = ()
    """For each topic, the name of the concept that it was taken for."""
    topic_keys: tuple[str, ...] = ()
    """Of all the concepts that the topics stand for."""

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
        topics = shortened(" – ".join(self.names))
        if not self.chains:
            return f"<ChainAnswer {topics}: no chain>"
        parts = [counted(len(self), "chain"), f"best {shortened(' – '.join(self[0].outline))}"]
        parts += [] if self.percentile is None else [f"percentile {self.percentile:g}"]
        return f"<ChainAnswer {topics}: {', '.join(parts + ['weak'] * self.weak)}>"

    @property
    def heading(self) -> str:
        return f"How are {joined_by_and(self.names)} connected?"

    @property
    def strength(self) -> str | None:
        """`percentile` and `weak` in a word or two."""
        if self.percentile is None:
            return None
        reached = (word for least, word in _STRENGTHS.items() if self.percentile >= least)
        # Only a stated fact keeps a low percentile from being weak.
        return "weak" if self.weak else next(reached, "direct")

    @property
    def verdict(self) -> str | None:
        """`percentile` and `weak` in a sentence or two."""
        if self.percentile is None:
            return None
        share = f"stronger than {int(self.percentile)}% of those between similar pairs"
        if self.strength in _STRENGTHS.values():
            return f"This connection is {self.strength}: {share}."
        cause = "chance would do as well" if self.weak else "a source states it"
        return f"This connection is {self.strength}: {cause}. It is {share}."

    @property
    def finding(self) -> str:
        if not self.chains:
            return "No chain"
        return f"{self.strength.capitalize()} connection" if self.strength else "Connected"

    def extent(self, chain: Chain) -> str:
        """Its hops, and how it compares with the others. The branches of a tree do not compete."""
        hops = counted(chain.length, "hop")
        if len(self.topics) > 2 or len(self) == 1:
            return hops
        return f"{hops}, {standing(chain, self)}"

    @property
    def drawing(self) -> Drawing | None:
        """Of the best few chains."""
        return drawing_of(Picture(self.chains[: self.most_drawn], self.topic_keys))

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
        # A name stays as it was typed, so that a program can match its own pairs.
        named = zip(self.topics, self.names, strict=True)
        topics = " | ".join(name if topic in self.topic_keys else topic for topic, name in named)
        rows = [
            (topics, rank, chain.score, number, *_cells(hop), start.id, end.id, *_reading(hop))
            for rank, chain in enumerate(self.chains, 1)
            for number, (start, end, hop) in enumerate(chain.steps, 1)
        ]
        return columns.split(), rows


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
