"""One concept, as its own page shows it."""

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import Concept
from clew.results.hops import Hop


class Neighbour(Result, frozen=True):
    start: Concept
    """The described concept, or the same one in another source."""
    end: Concept
    hop: Hop


class Same(Result, frozen=True):
    concept: Concept
    reason: str | None
    added: bool
    """The link is a user's verdict, and not one that clew found."""


class WrongHop(Result, frozen=True):
    """A user's verdict that no hop joins two concepts, in either direction."""

    a: Concept
    b: Concept

    @property
    def sources(self) -> str:
        return " and ".join(dict.fromkeys([self.a.source, self.b.source]))

    def __str__(self) -> str:
        return f"{self.a.name} – {self.b.name}"


class MarkReport(Result, frozen=True):
    kept: int
    """How many links or verdicts were retired and not deleted, as they hold a user's property."""


class Description(ListResult, frozen=True, kw_only=True):
    concept: Concept
    kind: str
    """Of its source."""
    is_stored: bool
    """A free phrase of some documents is not."""
    summary: str
    url: str | None
    aliases: tuple[str, ...]
    types: tuple[str, ...]
    """A term's types, or a vertex's labels."""
    parents: tuple[Concept, ...]
    """Its categories, classes or superclasses."""
    same: tuple[Same, ...]
    different: tuple[Concept, ...]
    namesakes: tuple[Concept, ...]
    """Concepts of this name in other sources, on which there is no verdict yet."""
    ignored: bool
    neighbours: tuple[Neighbour, ...]
    """The strongest first."""
    neighbour_count: int
    wrong: tuple[WrongHop, ...] = ()
    """Its hops that are marked as wrong."""
    stale: bool = False

    def table(self) -> Table:
        rows = [
            (
                n.start.name,
                n.hop.phrase,
                n.end.name,
                n.hop.strength,
                n.hop.source,
                n.hop.evidence[0].text,
                n.end.key,
            )
            for n in self.neighbours
        ]
        return ("from", "phrase", "to", "strength", "source", "evidence", "key"), rows
