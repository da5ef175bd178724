"""Semantic profiles: the concepts that stand beside a topic in documents."""

from clew.results.base import ListResult, Result, Table
from clew.results.concepts import SCORED_COLUMNS, ScoredConcept


class Profile(Result, frozen=True):
    topic: str
    concepts: tuple[ScoredConcept, ...]


class Profiles(ListResult, frozen=True, kw_only=True):
    profiles: tuple[Profile, ...]
    stale: bool = False

    def table(self) -> Table:
        rows = [(p.topic, *concept.cells()) for p in self.profiles for concept in p.concepts]
        return ("topic", *SCORED_COLUMNS), rows
