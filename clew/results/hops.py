"""A chain of concepts, its hops, and their evidence."""

import msgspec

from clew.results.base import Result
from clew.results.concepts import Concept


class Reference(Result, frozen=True):
    """A pronoun or a role, and whom clew takes it for."""

    words: str
    name: str


class Statement(Result, frozen=True):
    """What a sentence says of two concepts, in its own words and its own order."""

    subject: str
    words: str
    object: str

    def __str__(self) -> str:
        return f"{self.subject} {self.words} {self.object}"


class Evidence(Result, frozen=True):
    text: str
    origin: str
    """The article, document or source that says it."""
    url: str | None = None
    place: str | None = None
    """Where in the origin: a section, an infobox field or a page."""
    id: str | None = None
    """The document's own identifier, such as a PMID."""
    date: str | None = None
    sentence: str | None = None
    """The key of the sentence, if it is a document's."""
    spellings: tuple[str, ...] = ()
    """How that sentence spells the concepts."""
    basis: str | None = None
    """`sentence` if it names both, `subject` if it speaks of one without a name, or `header`."""
    references: tuple[Reference, ...] = ()
    about: str | None = None
    """The concept that the sentence does not mention, but that its section is about."""
    statement: Statement | None = None
    denied: bool = False

    @property
    def reading(self) -> str:
        """What the quotation rests on besides its own words. Empty if nothing."""
        notes = [f"“{reference.words}” is {reference.name}" for reference in self.references]
        return "; ".join([*notes, f"the passage is about {self.about}"] if self.about else notes)

    @property
    def citation(self) -> str:
        parts = (self.origin, self.place, self.id and f"id {self.id}", self.date)
        return ", ".join(part for part in parts if part)


class Hop(Result, frozen=True, kw_only=True):
    """A step from `start` to `end`. If it is `reversed`, the fact reads `end relation start`."""

    start: str = msgspec.field(name="from")
    end: str = msgspec.field(name="to")
    relation: str
    reversed: bool
    phrase: str
    """Reads as `start phrase end` in either direction: "links to", "is linked from". Where no
    words read against the fact, it is the relation between arrows."""
    source: str
    strength: float
    evidence: tuple[Evidence, ...]
    added: bool = False
    """A user made this relationship; it came from no file."""
    inferred: bool = False
    """The hop rests on relatedness alone, not on a stored fact."""
    crossing: bool = False
    """The two ends are one concept in two sources. The hop limit does not count such a hop."""
    documents: int | None = None
    """How many documents have a sentence for the hop, if it comes from documents."""
    basis: str | None = None
    statement: Statement | None = None
    denied: bool = False
    """All three are those of the first quotation. A hop with arrows has its fact as `statement`."""

    @property
    def is_told_backwards(self) -> bool:
        """Whether it reads best from its end, as its sentence or its fact does."""
        return self.statement is not None and self.statement.subject != self.start

    @property
    def has_direction(self) -> bool:
        """To be related or to share a sentence has none."""
        return not (self.inferred or (self.documents and self.basis != "header"))

    @property
    def is_mutual(self) -> bool:
        """Whether each end links to the other."""
        origins = {evidence.origin for evidence in self.evidence}
        return self.start != self.end and {self.start, self.end} <= origins

    @property
    def told(self) -> Statement:
        return self.statement or Statement(self.start, self.phrase, self.end)

    @property
    def details(self) -> str | None:
        """If its first evidence is the edge as it is `told`, what that adds: the properties."""
        cited, told = self.evidence[0], str(self.told)
        is_edge = self.added or (cited.origin == self.source and self.documents is None)
        return cited.text.removeprefix(told) if is_edge and cited.text.startswith(told) else None


Step = tuple[Concept, Concept, Hop]
"""A hop after the two concepts that it joins."""


class Chain(Result, frozen=True):
    concepts: tuple[Concept, ...]
    score: float
    hops: tuple[Hop, ...]
    meta_path: str | None = None
    """Its types and relations, if it stays within networks and RDF."""

    @property
    def length(self) -> int:
        """Its hops, without the crossings."""
        return sum(not hop.crossing for hop in self.hops)

    @property
    def names(self) -> list[str]:
        return [concept.name for concept in self.concepts]

    @property
    def steps(self) -> list[Step]:
        return list(zip(self.concepts, self.concepts[1:], self.hops, strict=False))

    @property
    def outlined_hops(self) -> list[Hop]:
        """Without the crossings that join two concepts of one name."""
        return [h for h in self.hops if not (h.crossing and h.start.lower() == h.end.lower())]

    @property
    def outline(self) -> list[str]:
        """The names, none of them repeated for a crossing."""
        return [self.concepts[0].name, *(hop.end for hop in self.outlined_hops)]
