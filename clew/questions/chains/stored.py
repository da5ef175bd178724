"""The methods whose every hop is a stored fact: `best` and `shortest`."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.search import (
    Costs,
    Path,
    PathList,
    Route,
    best_paths,
    diverse_paths,
    fewest_hops,
)
from clew.analytics.chains.tree import strongest_tree
from clew.analytics.chains.walk import Search, Space, hub_penalties
from clew.index.snapshot import Snapshot
from clew.index.walks import Filters, arcs_of, goal_walk
from clew.questions.chains.method import ChainQuestion, Ends, Method, ScoredPath
from clew.questions.hops import Step
from clew.results.chains import MAX_HOPS

_TWO_WAY_POWER, _SPECIFIC_POWER = 0.5, 2.5
"""A concept with n times the mean degree weakens a chain by n to this power."""


class StoredMethod(Method):
    joins_many = True

    def __init__(self, snapshot: Snapshot, question: ChainQuestion) -> None:
        names = [*question.topics, *question.via, *question.avoid]
        super().__init__(snapshot.including(names).within(question.period), question)
        self._filters = Filters(question.directed, question.relations, question.skip_relations)
        self._is_walk = question.method == "best"
        self._typed = None
        if question.types:
            self._typed = self.snapshot.equivalence.pooled(self.snapshot.of_types(question.types))

    def arcs(self) -> Arcs:
        return arcs_of(self.snapshot, self._filters, weighted=self._is_walk)

    def search(self, ends: Ends, gone: Set[Step]) -> tuple[list[ScoredPath], bool]:
        route, question = self._route(ends), self.question

        def branch(starts: Sequence[int], goals: Sequence[int], held: Set[int], k: int) -> PathList:
            closed = self._closed(ends)
            closed[list(held)] = True
            own = replace(route, starts=starts, goals=goals, via=(), closed=closed)
            return self._paths(best_paths, own, k, ends, gone)

        if len(ends.topics) > 2:
            found = strongest_tree(ends.topics + ends.via, branch, directed=question.directed)
        else:
            search = diverse_paths if question.diverse else best_paths
            found = self._paths(search, route, question.k, ends, gone)
        return [self._scored(path) for path in found.paths], found.truncated

    def _scored(self, path: Path) -> ScoredPath:
        if not self._is_walk:
            hops = len(path.hop_costs)
            return ScoredPath(path.vertices, (1.0,) * hops, 1 / max(hops, 1))
        strengths = tuple(min(math.exp(-cost), 1.0) for cost in path.hop_costs)
        return ScoredPath(path.vertices, strengths, min(math.exp(-path.cost), 1.0))

    def _route(self, ends: Ends) -> Route:
        """Between the first two topics."""
        starts, goals = ends.topics[:2]
        limit, is_exact = self.question.hop_limit, self.question.hops is not None
        return Route(starts, goals, limit, is_exact, ends.via, self._closed(ends))

    def _uses_auxiliary(self, ends: Ends) -> bool:
        """Whether a filter asks for concepts, such as categories, that are no steps by default."""
        is_auxiliary = self.snapshot.network.is_auxiliary
        return (
            bool(self.question.relations)
            or (self._typed is not None and bool((self._typed & is_auxiliary).any()))
            or any(is_auxiliary[list(group)].any() for group in ends.via)
        )

    def _excluded(self, ends: Ends) -> Array:
        """The vertices that are no steps, whichever topics are asked about."""
        network, equivalence = self.snapshot.network, self.snapshot.equivalence
        excluded = equivalence.pooled(network.is_excluded)
        if self._uses_auxiliary(ends):
            return excluded
        return np.asarray(excluded | equivalence.pooled(network.is_auxiliary, np.minimum))

    def _closed(self, ends: Ends) -> Array:
        """A new array of those, and of the ones that this question rules out."""
        excluded = self._excluded(ends)
        closed: Array = excluded.copy() if self._typed is None else excluded | ~self._typed
        closed[ends.avoid] = True
        return closed

    def _paths(self, search: Search, route: Route, k: int, ends: Ends, gone: Set[Step]) -> PathList:
        """A cut graph may hold no chain where the uncut one does."""
        for space in self._spaces(route, ends):
            if (penalties := self._hub_penalties()) is not None:
                named = [*route.starts, *route.goals, *(v for group in route.via for v in group)]
                space = space.with_penalty(penalties, named)
            if gone:
                space = space.without(gone)
            if (found := space.search(search, route, k)).paths:
                break
        return found

    def _spaces(self, route: Route, ends: Ends) -> Iterator[Space]:
        snapshot, filters = self.snapshot, self._filters

        def unit_costs() -> Space:
            arcs = self.arcs()
            return Space(arcs, Costs.of_arcs(arcs, np.ones(len(arcs.along), np.int8)))

        if not self._is_walk:
            return iter([snapshot.cache.get(("hops", filters), unit_costs)])
        key = ("walk", filters, self._uses_auxiliary(ends))
        walk = snapshot.cache.get(key, lambda: goal_walk(snapshot, filters, self._excluded(ends)))
        return walk.spaces(route)

    def _hub_penalties(self) -> Array | None:
        # Hops in either direction make a hub the neighbour of nearly everything.
        is_two_way_walk = self._is_walk and not self.is_directed
        if not (self.question.specific or is_two_way_walk):
            return None
        snapshot = self.snapshot
        power = _SPECIFIC_POWER if self.question.specific else _TWO_WAY_POWER
        return snapshot.cache.get(
            ("hub penalties", power),
            lambda: hub_penalties(snapshot.equivalence.pooled(snapshot.network.degrees), power),
        )

    def why_empty(self, ends: Ends, truncated: bool) -> str:
        question, route = self.question, self._route(ends)
        for goals in ends.topics[1:]:
            if reason := self._why_apart(replace(route, goals=goals)):
                return reason
        if truncated:
            return "The search reached its budget before it found a chain. Loosen the question."
        extent = f"exactly {question.hops}" if question.hops else f"at most {question.hop_limit}"
        if question.via:
            return f"No chain of {extent} hops passes through {' and '.join(question.via)}."
        return f"The topics are connected, but by no chain of {extent} hops without a repeat."

    def _why_apart(self, route: Route) -> str | None:
        snapshot, network = self.snapshot, self.snapshot.network
        start, goal = self.concept(route.starts[0]).name, self.concept(route.goals[0]).name
        least = fewest_hops(arcs_of(snapshot, self._filters), route)
        if least is not None:
            if least <= route.max_hops:
                return None
            remedy = f" Raise the hop limit to {least}." if least <= MAX_HOPS else ""
            return (
                f"The shortest chain from {start} to {goal} has {least} hops, "
                f"past the hop limit of {route.max_hops}.{remedy}"
            )
        unfiltered = replace(route, closed=network.is_excluded | network.is_auxiliary)
        if fewest_hops(arcs_of(snapshot, Filters(self.is_directed)), unfiltered) is not None:
            return f"{start} and {goal} are connected, but the filters leave no chain."
        if self.is_directed and fewest_hops(arcs_of(snapshot), unfiltered) is not None:
            return (
                f"No chain leads from {start} to {goal} along the direction of the links. "
                "They are connected if hops may run either way."
            )
        return f"{start} and {goal} are not connected."
