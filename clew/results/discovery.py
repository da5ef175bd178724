"""Linking concepts: between two topics, and from one topic to what it does not meet."""

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import SCORED_COLUMNS, Scored
from clew.results.hops import Chain, Evidence


class Side(Result, frozen=True):
    """What ties a linking concept to one topic."""

    topic: str
    evidence: tuple[Evidence, ...]
    documents: int | None = None
    """In how many documents they meet, if the source has documents."""


class Link(Scored, frozen=True):
    sides: tuple[Side, Side]


class Discovery(Scored, frozen=True):
    direct: int
    """How many documents it shares with the topic; in other sources, how many facts."""
    links: tuple[Link, ...]
    """The strongest of the concepts through which the topic reaches it."""
    link_count: int
    chains: tuple[Chain, ...] = ()
    """The best ones from the topic, unless it was found in documents."""


class Links(ListResult, frozen=True, kw_only=True):
    topics: tuple[str, str]
    method: str
    concepts: tuple[Link, ...]
    stale: bool = False
    reason: str | None = None
    """Why there is no concept, where there is none."""
    total: int = 0
    """How many candidates were ranked, of which these are the best."""

    @property
    def omitted(self) -> str | None:
        return _omitted(len(self.concepts), self.total)

    def by_type(self) -> dict[str, list[tuple[int, Link]]]:
        """Each type's concepts with their ranks. The type of the best concept comes first."""
        groups: dict[str, list[tuple[int, Link]]] = {}
        for rank, link in enumerate(self.concepts, 1):
            groups.setdefault(link.type, []).append((rank, link))
        return groups

    def table(self) -> Table:
        parts = ("documents", "evidence", "origin")
        columns = [*SCORED_COLUMNS, *(f"{side}_{part}" for side in "ab" for part in parts)]
        rows = [(*c.cells(), *_cells(c.sides[0]), *_cells(c.sides[1])) for c in self.concepts]
        return columns, rows


class Discoveries(ListResult, frozen=True, kw_only=True):
    topic: str
    concepts: tuple[Discovery, ...]
    stale: bool = False
    reason: str | None = None
    total: int = 0
    truncated: bool = False
    """In documents, only the closest concepts were followed, so there may be more."""

    @property
    def omitted(self) -> str | None:
        return _omitted(len(self.concepts), self.total)

    def table(self) -> Table:
        rows = [
            (*c.cells(), c.direct, c.link_count, "; ".join(link.name for link in c.links))
            for c in self.concepts
        ]
        return (*SCORED_COLUMNS, "direct", "links", "through"), rows


def _omitted(listed: int, total: int) -> str | None:
    """In words, that there are more."""
    return (
        f"This lists the best {listed:,} of {total:,} candidates." if 0 < listed < total else None
    )


def _cells(side: Side) -> tuple[object, ...]:
    return side.documents, side.evidence[0].text, side.evidence[0].citation
