"""Concepts, and ranked lists of them."""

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
