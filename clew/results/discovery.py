"""Linking concepts: between two topics, and from one topic to what it does not meet."""

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import SCORED_COLUMNS, Scored
from clew.results.hops import Chain, Evidence
from clew.results.text import counted, joined_by_and

_SIDE_COLUMNS = [f"{side}_{part}" for side in "ab" for part in ("documents", "evidence", "origin")]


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

    @property
    def meetings(self) -> str:
        """`direct` in words."""
        return (
            f"met directly {counted(self.direct, 'time')}" if self.direct else "never met directly"
        )


class Links(ListResult, frozen=True, kw_only=True):
    template = "links.html"

    topics: tuple[str, str]
    method: str
    concepts: tuple[Link, ...]
    stale: bool = False
    reason: str | None = None
    """Why there is no concept, where there is none."""
    total: int = 0
    """How many candidates were ranked, of which these are the best."""
    names: tuple[str, ...] = ()
    """The topics, with a name for each key."""

    @property
    def heading(self) -> str:
        return f"What links {joined_by_and(self.names)}?"

    @property
    def finding(self) -> str:
        return counted(len(self.concepts), "linking concept") if self.concepts else "Nothing found"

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
        rows = [(*link.cells(), *_cells(link)) for link in self.concepts]
        columns = *SCORED_COLUMNS, *_SIDE_COLUMNS
        return columns, rows


class Discoveries(ListResult, frozen=True, kw_only=True):
    template = "discoveries.html"

    topic: str
    concepts: tuple[Discovery, ...]
    stale: bool = False
    reason: str | None = None
    total: int = 0
    truncated: bool = False
    """In documents, only the closest concepts were followed, so there may be more."""
    name: str = ""
    """The topic, or the name for its key."""

    @property
    def heading(self) -> str:
        return f"What does {self.name} reach only through others?"

    @property
    def finding(self) -> str:
        return counted(len(self.concepts), "indirect concept") if self.concepts else "Nothing found"

    @property
    def omitted(self) -> str | None:
        return _omitted(len(self.concepts), self.total)

    def table(self) -> Table:
        """A row for each concept. A cell of evidence has a line for each link in `through`."""
        rows = []
        for c in self.concepts:
            cells = zip(*map(_cells, c.links), strict=True)
            lines = ("\n".join(" ".join(str(v or "").split()) for v in column) for column in cells)
            through = "; ".join(link.name for link in c.links)
            rows.append((*c.cells(), c.direct, c.link_count, through, *lines))
        return (*SCORED_COLUMNS, "direct", "links", "through", *_SIDE_COLUMNS), rows


def _omitted(listed: int, total: int) -> str | None:
    """In words, that there are more."""
    return (
        f"This lists the best {listed:,} of {total:,} candidates." if 0 < listed < total else None
    )


def _cells(link: Link) -> list[object]:
    cited = ((s.documents, s.evidence[0].text, s.evidence[0].citation) for s in link.sides)
    return [cell for side in cited for cell in side]
