"""Concepts, and the answers that rank them: by name, by nearness, or in a profile."""

from typing import Any, Self

from clew.results.base import ListResult, Result, Table

SCORED_COLUMNS = ("name", "score", "type", "source", "key", "id")


class Concept(Result, frozen=True):
    name: str
    key: str
    type: str
    source: str

    @property
    def id(self) -> str:
        """What the source itself calls it: a title, an IRI or a vertex id."""
        return self.key.removeprefix(f"{self.source}:").removeprefix(f"{self.type}::")

    @property
    def is_free_text(self) -> bool:
        """Whether it is a concept for one question only, and no node of the graph."""
        is_phrase = self.type == "Phrase" and self.id.startswith('"')
        return is_phrase or self.key.startswith(f"{self.source}:Text::")


class Scored(Concept, frozen=True):
    score: float

    @classmethod
    def of(cls, concept: Concept, score: float, *fields: Any, **named: Any) -> Self:
        """`fields` are those that a subclass adds."""
        return cls(
            concept.name, concept.key, concept.type, concept.source, float(score), *fields, **named
        )

    def cells(self) -> tuple[object, ...]:
        return self.name, self.score, self.type, self.source, self.key, self.id


class ScoredConcept(Scored, frozen=True, omit_defaults=True):
    alias: str | None = None
    """The other name that matched, where one did."""


class ConceptList(ListResult, frozen=True, kw_only=True):
    concepts: tuple[ScoredConcept, ...]
    stale: bool = False

    def table(self) -> Table:
        return SCORED_COLUMNS, [concept.cells() for concept in self.concepts]


class RelatedConcept(ScoredConcept, frozen=True, kw_only=True):
    pagerank: float
    """The share of its time that a walker from the topics spends here."""


class RelatedConcepts(ConceptList, frozen=True, kw_only=True):
    concepts: tuple[RelatedConcept, ...]
    topics: tuple[str, ...]
    error_bound: float
    """The errors in `pagerank`, over all concepts, listed or not, add up to no more than this."""
    truncated: bool
    """Whether the graph is so large that only the topics' neighbourhood was visited."""
    reason: str | None
    """Why the list is empty, if it is."""


class RelatednessScore(ListResult, frozen=True, kw_only=True):
    a: str
    b: str
    score: float | None
    """From 0 to 1. None if the method does not know one of the two."""
    method: str
    source: str | None = None
    """The source that gave the score."""
    concepts: tuple[ScoredConcept, ...] = ()
    """The concepts that explain the score, most telling first."""
    reason: str | None = None
    """Why there is no score, if there is none."""
    stale: bool = False

    def table(self) -> Table:
        names = "; ".join(concept.name for concept in self.concepts)
        columns = "a", "b", "score", "method", "source", "concepts"
        return columns, [(self.a, self.b, self.score, self.method, self.source, names)]


class Profile(Result, frozen=True):
    topic: str
    concepts: tuple[ScoredConcept, ...]


class Profiles(ListResult, frozen=True, kw_only=True):
    profiles: tuple[Profile, ...]
    stale: bool = False

    def table(self) -> Table:
        rows = [(p.topic, *concept.cells()) for p in self.profiles for concept in p.concepts]
        return ("topic", *SCORED_COLUMNS), rows
