"""What a stored fact costs as a hop. For `best`, that depends on where the topics are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from clew.analytics.chains.agreement import with_agreement
from clew.analytics.chains.search import Costs, PathList, Route
from clew.analytics.chains.space import Space
from clew.analytics.chains.walk import GoalWalk, Hubs
from clew.index.snapshot import Snapshot
from clew.index.typed import analogies, are_typed
from clew.index.walks import arcs_of, degree_weighted, goal_walk, weighted_graph
from clew.questions.chains.method import ChainQuestion, Group

_ABOVE_MEAN, _LARGE, _SPECIFIC = Hubs(1, 0.5), Hubs(8, 1.5), Hubs(1, 2.5)


@dataclass(frozen=True)
class Ranking(ABC):
    snapshot: Snapshot
    question: ChainQuestion
    uses_auxiliary: bool
    is_pair: bool
    """The branches of a tree must be comparable, so nothing in them depends on their ends."""

    def spaces(self, route: Route, kept_to: Space | None = None) -> Iterator[Space]:
        """Where to search, one after the other until one has a chain."""
        hubs = _SPECIFIC if self.question.specific else self._hubs()
        for space in [kept_to] if kept_to else self._spaces(route):
            yield self._for_ends(self._keeping_off(hubs, space, route) if hubs else space, route)

    def choose(self, space: Space, route: Route, k: int) -> PathList:
        return space.best(route, k)

    @abstractmethod
    def _spaces(self, route: Route) -> Iterator[Space]: ...

    def _hubs(self) -> Hubs | None:
        return None

    def _for_ends(self, space: Space, route: Route) -> Space:
        return space

    def _keeping_off(self, hubs: Hubs, space: Space, route: Route) -> Space:
        snapshot = self.snapshot
        penalties = snapshot.cache.get(
            hubs, lambda: hubs.penalties(snapshot.equivalence.pooled(snapshot.network.degrees))
        )
        named = [*route.starts, *route.goals, *(v for group in route.via for v in group)]
        return space.with_penalty(penalties, named)


class FewestHops(Ranking):
    def _spaces(self, route: Route) -> Iterator[Space]:
        def build() -> Space:
            arcs = arcs_of(self.snapshot, self.question.filters)
            return Space(arcs, [Costs.of_arcs(arcs, np.ones(len(arcs.along), np.int8))])

        yield self.snapshot.cache.get(("hops", self.question.filters), build)


class ReadersWalk(Ranking):
    """For documents, and between sources of different kinds."""

    def _spaces(self, route: Route) -> Iterator[Space]:
        return self._walk(one_way=False).spaces(route)

    def _walk(self, one_way: bool) -> GoalWalk:
        return goal_walk(self.snapshot, self.question.filters, self.uses_auxiliary, one_way)

    def _hubs(self) -> Hubs | None:
        # Hops in either direction make a hub the neighbour of nearly everything.
        return None if self.question.directed else _ABOVE_MEAN


class ArticlesWalk(ReadersWalk):
    def _spaces(self, route: Route) -> Iterator[Space]:
        # What most walks agree on is often a hub.
        agreeing = self.is_pair and not self.question.specific
        return self._walk(one_way=True).spaces(route, agreeing=agreeing)

    def _hubs(self) -> Hubs | None:
        return None if self.question.directed else _LARGE


class TypedPaths(Ranking):
    def choose(self, space: Space, route: Route, k: int) -> PathList:
        return space.varied(route, k)

    def _spaces(self, route: Route) -> Iterator[Space]:
        return degree_weighted(self.snapshot, self.question.filters).spaces(route)

    def _hubs(self) -> Hubs | None:
        return _LARGE

    def _for_ends(self, space: Space, route: Route) -> Space:
        if not self.is_pair:
            return space
        is_analogy = None
        if self.question.meta_path is None:
            is_analogy = analogies(self.snapshot, route.starts, route.goals)
        graph = weighted_graph(self.snapshot, self.question.filters)
        agreement = partial(graph.agreement, route.starts, route.goals)
        return with_agreement(space, route, [agreement], is_analogy)


def ranking_for(
    snapshot: Snapshot, question: ChainQuestion, topics: Sequence[Group]
) -> type[Ranking]:
    """That of the largest source which holds all the topics."""
    if question.method == "shortest":
        return FewestHops
    holders = [set(map(snapshot.index_of, snapshot.equivalence.members(t))) for t in topics]
    shared = [index for index in snapshot.indexes if all(index in own for own in holders)]
    if not shared or question.meta_path is not None:
        return TypedPaths if are_typed(snapshot, topics) else ReadersWalk
    features = max(shared, key=lambda index: len(index.structure.facts)).features
    if "types" in features:
        return TypedPaths
    return ArticlesWalk if "articles" in features else ReadersWalk
