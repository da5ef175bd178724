"""The methods whose every hop is a stored fact: `best` and `shortest`."""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property, partial

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.search import Path, PathList, Route, fewest_hops
from clew.analytics.chains.space import Space
from clew.analytics.chains.tree import strongest_tree
from clew.errors import InputError
from clew.index.snapshot import Snapshot
from clew.index.typed import are_typed
from clew.index.walks import Filters, arcs_of, excluded_vertices
from clew.questions.chains.method import ChainQuestion, Ends, Method, ScoredPath
from clew.questions.chains.rankings import Ranking, TypedPaths, ranking_for
from clew.questions.chains.typed import TypedQuestion
from clew.questions.hops import Step
from clew.results.chains import MAX_HOPS, Pattern
from clew.results.text import counted


class StoredMethod(Method):
    joins_many = True

    def __init__(self, snapshot: Snapshot, question: ChainQuestion) -> None:
        names = [*question.topics, *question.via, *question.avoid]
        super().__init__(snapshot.including(names).within(question.period), question)
        self._of_types = None
        if question.types:
            self._of_types = self.snapshot.equivalence.pooled(
                self.snapshot.of_types(question.types)
            )

    @cached_property
    def _ranking(self) -> Ranking:
        snapshot, topics = self.snapshot, self.ends.topics
        ranking = ranking_for(snapshot, self.question, topics)
        return ranking(snapshot, self.question, self._uses_auxiliary(self.ends), len(topics) == 2)

    @cached_property
    def _typed(self) -> TypedQuestion | None:
        topics = self.ends.topics
        if len(topics) == 2 and are_typed(self.snapshot, topics):
            return TypedQuestion(self.snapshot, self.question, self._route(self.ends))
        if self.question.meta_path is not None:
            raise InputError("A meta-path needs two topics that are in a network or in RDF.")
        return None

    def arcs(self) -> Arcs:
        return arcs_of(self.snapshot, self.question.filters, weighted=self._is_best)

    @property
    def _is_best(self) -> bool:
        return self.question.method == "best"

    def facts(self, step: Step, hop: int) -> list[int]:
        if self._typed and self._typed.kept_to:
            return self._typed.facts(step, hop)
        facts = super().facts(step, hop)
        if isinstance(self._ranking, TypedPaths):
            facts.sort(key=lambda fact: -self.snapshot.fact_weights[fact])
        return facts

    def meta_path(self, vertices: Sequence[int], facts: Sequence[int]) -> str | None:
        return self._typed.meta_path_of(vertices, facts) if self._typed else None

    def patterns(self, shown: Sequence[str]) -> tuple[list[Pattern], bool]:
        return self._typed.patterns(shown) if self._typed else ([], False)

    def search(self, ends: Ends, gone: Set[Step]) -> tuple[list[ScoredPath], bool]:
        route, question = self._route(ends), self.question

        def branch(starts: Sequence[int], goals: Sequence[int], held: Set[int], k: int) -> PathList:
            closed = self._closed(ends)
            closed[list(held)] = True
            own = replace(route, starts=starts, goals=goals, via=(), closed=closed)
            return _first_found(
                self._ranking.spaces(own), partial(Space.best, route=own, k=k), gone
            )

        if len(ends.topics) > 2:
            found = strongest_tree(ends.topics + ends.via, branch, directed=question.directed)
        else:
            kept_to = None
            if self._typed and self._typed.kept_to:
                route = replace(route, max_hops=len(self._typed.kept_to))
                kept_to = self._typed.space(route, weighted=self._is_best)
            choose = Space.diverse if question.diverse else self._ranking.choose
            spaces = self._ranking.spaces(route, kept_to)
            found = _first_found(spaces, lambda space: choose(space, route, question.k), gone)
        return [self._scored(path) for path in found.paths], found.truncated

    def _scored(self, path: Path) -> ScoredPath:
        if not self._is_best:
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
            or (self._of_types is not None and bool((self._of_types & is_auxiliary).any()))
            or any(is_auxiliary[list(group)].any() for group in ends.via)
        )

    def _closed(self, ends: Ends) -> Array:
        """A new array of the vertices that are no steps, or that this question rules out."""
        excluded = excluded_vertices(self.snapshot, self._uses_auxiliary(ends))
        closed: Array = excluded.copy() if self._of_types is None else excluded | ~self._of_types
        closed[ends.avoid] = True
        return closed

    def why_empty(self, ends: Ends, truncated: bool) -> str:
        question, route = self.question, self._route(ends)
        if self._typed and self._typed.kept_to:
            return self._typed.why_empty()
        for goals in ends.topics[1:]:
            if reason := self._why_apart(replace(route, goals=goals)):
                return reason
        if truncated:
            return "The search reached its budget before it found a chain. Loosen the question."
        hops = counted(question.hops or question.hop_limit, "hop")
        extent = f"exactly {hops}" if question.hops else f"at most {hops}"
        if question.via:
            via = " and ".join(map(self.snapshot.name_of, question.via))
            return f"No chain of {extent} passes through {via}."
        return f"The topics are connected, but by no chain of {extent} without a repeat."

    def _why_apart(self, route: Route) -> str | None:
        snapshot, network = self.snapshot, self.snapshot.network
        start, goal = self.concept(route.starts[0]).name, self.concept(route.goals[0]).name
        least = fewest_hops(arcs_of(snapshot, self.question.filters), route)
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


def _first_found(
    spaces: Iterator[Space], search: Callable[[Space], PathList], gone: Set[Step]
) -> PathList:
    """A cut graph may hold no chain where the uncut one does."""
    for space in spaces:
        if (found := search(space.without(gone) if gone else space)).paths or not space.is_cut:
            break
    return found
