"""Concepts that `SAME_AS` joins. A chain passes from one to the other without spending a hop."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import xxhash

from clew.analytics.arrays import Array
from clew.analytics.network import Network
from clew.analytics.wrong_steps import WrongSteps
from clew.records import DIFFERENT_FROM, SAME_AS, HopEnds

_NO_FACT = -1


class Crossing(NamedTuple):
    vertices: tuple[int, ...]
    facts: tuple[int, ...]


class Equivalence:
    """The search sees each group of same concepts as one canonical vertex, the group's lowest."""

    def __init__(
        self,
        network: Network,
        same: Iterable[tuple[int, int, int]],
        different: Iterable[tuple[int, int]],
        wrong_hops: Sequence[HopEnds] = (),
    ) -> None:
        """`same` holds two vertices and the fact that joins them."""
        self._network, self._wrong_hops = network, wrong_hops
        self.wrong = WrongSteps.of(network, wrong_hops)
        self._links: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for tail, head, fact in same:
            self._links[tail].append((head, fact))
            self._links[head].append((tail, fact))
        self._groups: dict[int, list[int]] = {}
        for vertex in self._links:
            if vertex not in self._groups:
                group = sorted(self._routes_from([vertex]))
                self._groups.update(dict.fromkeys(group, group))
        self._members = np.array(list(self._groups), np.int32)
        self._canonicals = np.array([group[0] for group in self._groups.values()], np.int32)
        self.different = {self.canonicals(pair) for pair in different}
        """The pairs of canonical vertices that a user has told apart."""

    @classmethod
    def of(
        cls,
        network: Network,
        gone: Set[tuple[str, str]] = frozenset(),
        wrong_hops: Sequence[HopEnds] = (),
    ) -> Self:
        """`gone` holds the keys of the tail and the head of each `SAME_AS` to leave out."""

        def links(relationship_type: str) -> list[tuple[int, int, int]]:
            found = ((*network.ends(f), f) for f in network.facts_of_type(relationship_type))
            return [(tail, head, fact) for tail, head, fact in found if head >= 0]

        def is_gone(tail: int, head: int) -> bool:
            return bool(gone) and (network.concept(tail).key, network.concept(head).key) in gone

        same = [
            (tail, head, fact) for tail, head, fact in links(SAME_AS) if not is_gone(tail, head)
        ]
        return cls(network, same, [link[:2] for link in links(DIFFERENT_FROM)], wrong_hops)

    def within(self, network: Network) -> "Equivalence":
        """For some of the sources, with what holds only through the others. It has no crossings."""
        firsts = {structure.source: first for first, structure in network.parts()}

        def members_there(canonical: int) -> list[int]:
            located = map(self._network.locate, self.members([canonical]))
            named = ((self._network.structures[part].source, row) for part, row in located)
            return [firsts[source] + row for source, row in named if source in firsts]

        groups = map(members_there, self.canonicals(self._groups))
        same = [(group[0], other, _NO_FACT) for group in groups for other in group[1:]]
        sides = ((members_there(pair[0]), members_there(pair[-1])) for pair in self.different)
        different = [(a[0], b[0]) for a, b in sides if a and b]
        return Equivalence(network, same, different, self._wrong_hops)

    @property
    def joins_any(self) -> bool:
        return bool(self._groups)

    @cached_property
    def digest(self) -> str:
        """Equal for equal groups and wrong steps."""
        order = np.argsort(self._members)
        both = np.append(self._members[order], self._canonicals[order])
        return xxhash.xxh3_128_hexdigest(both.tobytes() + self.wrong.as_array().tobytes())

    def are_different(self, a: int, b: int) -> bool:
        """Whether a user has told them apart, or any two that are the same as they."""
        return self.canonicals((a, b)) in self.different

    def canonical(self, vertex: int) -> int:
        return self._groups[vertex][0] if vertex in self._groups else vertex

    def canonicals(self, vertices: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(set(map(self.canonical, vertices))))

    def members(self, vertices: Iterable[int]) -> list[int]:
        return [member for vertex in vertices for member in self._groups.get(vertex, [vertex])]

    def canonical_array(self, vertices: Array) -> Array:
        """`canonical` for an array. -1 stays -1."""
        return self._all_canonicals[vertices] if self._groups else vertices

    def canonical_facts(
        self, only: Sequence[str] = (), skip: Sequence[str] = ()
    ) -> tuple[Array, Array, Array]:
        """Each fact's canonical tail and head, and whether it can be a hop under these filters."""
        network = self._network
        tails, heads = self.canonical_array(network.tails), self.canonical_array(network.heads)
        chosen = network.chosen_facts(only, skip) & (tails != heads)
        if self.wrong:
            chosen &= ~self.wrong.among(tails, heads)
        return tails, heads, chosen

    def pooled(self, values: Array, pool: np.ufunc = np.maximum) -> Array:
        """The values, with that of each canonical vertex pooled from those of its group."""
        if not self._groups:
            return values
        pooled, is_duplicate = values.copy(), self._members != self._canonicals
        pool.at(pooled, self._canonicals[is_duplicate], values[self._members[is_duplicate]])
        return pooled

    def crossing(self, starts: Sequence[int], goals: Sequence[int]) -> Crossing:
        """The fewest `SAME_AS` facts from one of the starts to one of the goals in its group."""
        routes = self._routes_from(starts)
        return min((routes[goal] for goal in goals if goal in routes), key=lambda r: len(r.facts))

    def _routes_from(self, starts: Sequence[int]) -> dict[int, Crossing]:
        routes = {start: Crossing((start,), ()) for start in starts}
        for vertex in (queue := list(starts)):
            vertices, facts = routes[vertex]
            for other, fact in self._links.get(vertex, ()):
                if other not in routes:
                    routes[other] = Crossing((*vertices, other), (*facts, fact))
                    queue.append(other)
        return routes

    @cached_property
    def _all_canonicals(self) -> Array:
        canonicals = np.append(np.arange(self._network.size), -1).astype(np.int32)
        canonicals[self._members] = self._canonicals
        return canonicals
