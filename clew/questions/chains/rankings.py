"""What a stored fact costs as a hop. For `best`, that depends on where the topics are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from clew.analytics.chains.graphs import with_agreement
from clew.analytics.chains.search import Costs, PathList, Route
from clew.analytics.chains.space import Space
from clew.analytics.chains.walk import Hubs
from clew.index.snapshot import Snapshot
from clew.index.typed import NO_TYPE, vertex_types
from clew.index.walks import (
    arcs_of,
    degree_weighted,
    excluded_vertices,
    goal_walk,
    weighted_graph,
)
from clew.questions.chains.method import ChainQuestion, Ends, Group
from clew.questions.chains.typed import are_typed

_LARGE_HUBS, _SPECIFIC = Hubs(8, 1.5), Hubs(1, 2.5)


class Ranking(ABC):
    hubs: Hubs | None = None

    def __init__(self, snapshot: Snapshot, question: ChainQuestion, uses_auxiliary: bool) -> None:
        self._snapshot, self._question, self._filters = snapshot, question, question.filters
        self._uses_auxiliary = uses_auxiliary

    @abstractmethod
    def _spaces(self, route: Route) -> Iterator[Space]: ...

    def spaces(self, route: Route) -> Iterator[Space]:
        """Where to search, one after the other until one has a chain."""
        return (self.keeping_off_hubs(space, route) for space in self._spaces(route))

    def keeping_off_hubs(self, space: Space, route: Route) -> Space:
        if not (hubs := _SPECIFIC if self._question.specific else self.hubs):
            return space
        snapshot = self._snapshot
        penalties = snapshot.cache.get(
            hubs, lambda: hubs.penalties(snapshot.equivalence.pooled(snapshot.network.degrees))
        )
        named = [*route.starts, *route.goals, *(v for group in route.via for v in group)]
        return space.with_penalty(penalties, named)

    def for_pair(self, space: Space, route: Route) -> Space:
        """With the costs that hold between two topics, and not for the branches of a tree."""
        return space

    def choose(self, space: Space, route: Route, k: int) -> PathList:
        return space.best(route, k)


class FewestHops(Ranking):
    def _spaces(self, route: Route) -> Iterator[Space]:
        def build() -> Space:
            arcs = arcs_of(self._snapshot, self._filters)
            return Space(arcs, [Costs.of_arcs(arcs, np.ones(len(arcs.along), np.int8))])

        yield self._snapshot.cache.get(("hops", self._filters), build)


class ReadersWalk(Ranking):
    """For documents, and between sources of different kinds."""

    one_way = False

    def __init__(self, snapshot: Snapshot, question: ChainQuestion, uses_auxiliary: bool) -> None:
        super().__init__(snapshot, question, uses_auxiliary)
        # Hops in either direction make a hub the neighbour of nearly everything.
        if not question.directed:
            self.hubs = _LARGE_HUBS if self.one_way else Hubs(1, 0.5)

    def _spaces(self, route: Route) -> Iterator[Space]:
        snapshot, filters, uses_auxiliary = self._snapshot, self._filters, self._uses_auxiliary
        walk = snapshot.cache.get(
            ("walk", filters, uses_auxiliary, self.one_way),
            lambda: goal_walk(
                snapshot, filters, excluded_vertices(snapshot, uses_auxiliary), self.one_way
            ),
        )
        return walk.spaces(route)


class ArticlesWalk(ReadersWalk):
    one_way = True

    def for_pair(self, space: Space, route: Route) -> Space:
        # Most paths pass the hubs.
        if self._question.specific:
            return space
        return with_agreement(space, weighted_graph(self._snapshot, self._filters), route)


class TypedPaths(Ranking):
    hubs = _LARGE_HUBS

    def _spaces(self, route: Route) -> Iterator[Space]:
        return degree_weighted(self._snapshot, self._filters).spaces(route)

    def for_pair(self, space: Space, route: Route) -> Space:
        """A chain through another vertex of an end's type says only that the two are alike.

        Between two of one type that is no fault, and nor is it in a meta-path that was asked for.
        """
        types = vertex_types(self._snapshot).codes
        first, second = ({*types[list(end)].tolist()} for end in (route.starts, route.goals))
        is_analogy = None
        if first.isdisjoint(second) and self._question.meta_path is None:
            is_analogy = np.isin(types, [*(first | second) - {NO_TYPE}])
        graph = weighted_graph(self._snapshot, self._filters)
        return with_agreement(space, graph, route, is_analogy)

    def choose(self, space: Space, route: Route, k: int) -> PathList:
        return space.varied(route, k)


def ranking_for(
    snapshot: Snapshot, question: ChainQuestion, ends: Ends, uses_auxiliary: bool
) -> Ranking:
    ranking = _ranking(snapshot, question, ends.topics) if question.method == "best" else FewestHops
    return ranking(snapshot, question, uses_auxiliary)


def _ranking(snapshot: Snapshot, question: ChainQuestion, topics: Sequence[Group]) -> type[Ranking]:
    """That of the largest source which holds all the topics."""
    holders = [set(map(snapshot.index_of, snapshot.equivalence.members(t))) for t in topics]
    shared = [index for index in snapshot.indexes if all(index in own for own in holders)]
    if not shared or question.meta_path is not None:
        return TypedPaths if are_typed(snapshot, topics) else ReadersWalk
    features = max(shared, key=lambda index: len(index.structure.facts)).features
    if "types" in features:
        return TypedPaths
    return ArticlesWalk if "articles" in features else ReadersWalk
