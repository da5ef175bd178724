"""A chain question, and what a method supplies to the pipeline: a graph and its costs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from clew.analytics.chains.arcs import Arcs
from clew.analytics.periods import ANY_TIME, Period
from clew.errors import InputError, TopicError
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters
from clew.questions.hops import Step
from clew.results.chains import DEFAULT_HOPS, Pattern
from clew.results.concepts import Concept
from clew.results.hops import Hop

Group = tuple[int, ...]
"""The canonical vertices that one name stands for."""


@dataclass(frozen=True, kw_only=True)
class ChainQuestion:
    """`Graph.chains` says what the options mean, and has checked them."""

    topics: tuple[str, ...]
    k: int
    method: str
    max_hops: int | None = None
    hops: int | None = None
    directed: bool = False
    avoid: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    skip_relations: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    meta_path: str | None = None
    diverse: bool = False
    specific: bool = False
    threshold: float = 0.0
    top: int = 0
    kernel: str | None = None
    period: Period = ANY_TIME

    def __post_init__(self) -> None:
        if self.hops is not None and self.max_hops is not None:
            raise InputError("Give either an exact number of hops or a limit, not both.")
        if self.meta_path is not None and len(self.topics) > 2:
            raise InputError("A meta-path leads from one topic to another. Give just two.")

    @property
    def filters(self) -> Filters:
        return Filters(self.directed, self.relations, self.skip_relations)

    @property
    def hop_limit(self) -> int:
        return self.hops or self.max_hops or DEFAULT_HOPS

    @property
    def lengths(self) -> range:
        return range(self.hops or 1, self.hop_limit + 1)


class Ends(NamedTuple):
    topics: list[Group]
    via: list[Group]
    """Without those that a topic satisfies."""
    avoid: list[int]


class ScoredPath(NamedTuple):
    vertices: tuple[int, ...]
    strengths: tuple[float, ...]
    """One for each hop."""
    score: float

    def reversed(self) -> "ScoredPath":
        return ScoredPath(self.vertices[::-1], self.strengths[::-1], self.score)


class Method(ABC):
    """Its vertices are those of `snapshot`, and it may add others with higher numbers."""

    joins_many = False
    """Whether it can join more than two topics."""

    def __init__(self, snapshot: Snapshot, question: ChainQuestion) -> None:
        """A method narrows the snapshot to the sources that it can use."""
        self.snapshot, self.question = snapshot, question
        self.is_directed = question.directed

    @cached_property
    def topics(self) -> list[Group]:
        """One for each that was given."""
        return [self.resolve_topic(name) for name in self.question.topics]

    @cached_property
    def ends(self) -> Ends:
        question, topics = self.question, self.topics
        via = [self.resolve(name) for name in question.via]
        required = {vertex for group in topics + via for vertex in group}
        avoid: list[int] = []
        for name in question.avoid:
            avoid += self.resolve(name)
            if required.intersection(avoid):
                shown = self.snapshot.name_of(name)
                raise TopicError(f"{shown!r} cannot be both avoided and part of the chain.")
        distinct = list(dict.fromkeys(topics))
        via = [group for group in dict.fromkeys(via) if group not in topics]
        return Ends(distinct if len(distinct) > 1 else topics[:2], via, avoid)

    @abstractmethod
    def arcs(self) -> Arcs:
        """The stored facts that its hops may rest on."""

    @abstractmethod
    def search(self, ends: Ends, gone: Set[Step]) -> tuple[list[ScoredPath], bool]:
        """The best paths that need no fact of `gone`, and whether the search was cut short."""

    @abstractmethod
    def why_empty(self, ends: Ends, truncated: bool) -> str: ...

    def resolve(self, name: str) -> Group:
        return self.snapshot.equivalence.canonicals(self.snapshot.bearers(name))

    def resolve_topic(self, name: str) -> Group:
        return self.resolve(name)

    def concept(self, vertex: int) -> Concept:
        return self.snapshot.network.concept(vertex)

    def sort_key(self, vertex: int) -> tuple[Any, ...]:
        """Of two topics, the search starts from the lower."""
        return self.concept(vertex).name, vertex

    def is_fact(self, step: Step) -> bool:
        """Whether the step is one of `arcs`."""
        return True

    def facts(self, step: Step, hop: int) -> list[int]:
        """Those that a chain's hop of this number rests on, if it takes this step."""
        return self.arcs().facts(*step) if self.is_fact(step) else []

    def meta_path(self, vertices: Sequence[int], facts: Sequence[int]) -> str | None:
        """That of a chain whose hops are worded by these facts, if the method knows meta-paths."""
        return None

    def patterns(self, shown: Sequence[str]) -> tuple[list[Pattern], bool]:
        """These meta-paths and others, and whether any path went uncounted."""
        return [], False

    def inferred_hop(self, step: Step, strength: float) -> Hop | None:
        """The hop for a step that has no fact, if the method allows that."""
        return None
