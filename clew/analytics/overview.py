"""A graph in outline: its groups, the brokers between them, and pairs that are worth asking about.

Vertices are numbered by prominence, the most prominent first.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from clew.analytics.arrays import Array, ranks_in_groups
from clew.analytics.communities import communities
from clew.analytics.matrices import binary, reciprocals, top_k
from clew.analytics.pair_codes import unordered_pair_codes

_MOST_GROUPS = 8
_LEADING = 5
"""How many members stand for a group."""
_LEAST_SCORE = 0.1
"""A broker has at least this share of the best one's score."""
_MOST_HOPS = 4
_LEAST_SHARED = 3
"""Two concepts with fewer neighbours in common have no list of linking concepts worth reading."""


class Community(NamedTuple):
    size: int
    leading: list[int]


class Bridge(NamedTuple):
    vertex: int
    groups: tuple[int, int]
    """The one that it is tied to more strongly comes first."""


class DistantPair(NamedTuple):
    a: int
    b: int
    shares_neighbours: bool


class GroupedGraph:
    def __init__(self, weights: sparse.csr_array, prominence: Array) -> None:
        """`weights` is symmetric."""
        self._weights, self._prominence = weights, prominence
        found = communities(weights)
        is_group = np.bincount(found) > 1
        main = top_k(np.bincount(found, prominence) * is_group, _MOST_GROUPS)
        self._members = found[:, None] == main
        self._ties = weights @ self._members.astype(float)
        """Vertices by the main groups: the weight of the edges between them."""
        self._shares = self._ties * reciprocals(weights.sum(axis=1).astype(float))[:, None]
        self.groups = [self._community(group) for group in range(len(main))]

    def _community(self, group: int) -> Community:
        """A hub that is tied to every group says little about its own."""
        is_member = self._members[:, group]
        typical = is_member * self._prominence * self._shares[:, group] ** 2
        return Community(int(is_member.sum()), top_k(typical, _LEADING).tolist())

    def brokers(self, most: int) -> list[Bridge]:
        """The vertices that carry much of the traffic between two groups, and little else."""
        if len(self.groups) < 2:
            return []
        sides = np.argsort(-self._ties, axis=1, kind="stable")[:, :2]
        scores = self._brokerage(sides)
        best = top_k(scores * (scores >= _LEAST_SCORE * scores.max()), len(scores))
        # Each further broker of the same two groups counts less, so that other groups get theirs.
        scores[best] /= 1 + ranks_in_groups(unordered_pair_codes(*sides[best].T))
        best = best[top_k(scores[best], most)]
        return [Bridge(vertex, tuple(sides[vertex].tolist())) for vertex in best.tolist()]

    def _brokerage(self, sides: Array) -> Array:
        """`sides` has the two groups that each vertex is tied to most."""

        def at_sides(table: Array) -> Array:
            return np.take_along_axis(table, sides, axis=1).T

        first, second = at_sides(self._shares)
        # Traffic is the weight of the walks of two steps from the one group to the other.
        traffic = first * at_sides(self._ties)[1]
        all_traffic = (self._ties.T @ self._shares)[sides[:, 0], sides[:, 1]]
        carried = traffic * reciprocals(all_traffic)
        contacts = at_sides(binary(self._weights) @ self._members).min(axis=0)
        # The last factor is low for a hub, which is tied to many other groups too.
        scores: Array = np.sqrt(carried * second) * np.log1p(contacts) * (first + second) ** 3
        return scores

    def distant_pairs(self, most: int) -> list[DistantPair]:
        """Leading members of different groups, a few hops apart. Each stands in one pair only.

        Where no two groups are connected, the pairs lie within a group.
        """
        leading = [group.leading for group in self.groups]
        vertices = [vertex for own in leading for vertex in own]
        if not vertices:
            return []
        distances = csgraph.dijkstra(
            self._weights, indices=vertices, unweighted=True, limit=_MOST_HOPS
        )
        hops = dict(zip(vertices, distances, strict=True))

        def chosen(sides: Sequence[tuple[list[int], list[int]]]) -> Iterator[DistantPair]:
            used: set[int] = set()
            for starts, goals in sides:
                for a, b in sorted(product(starts, goals), key=sum):
                    if 2 <= hops[a][b] <= _MOST_HOPS and used.isdisjoint((a, b)):
                        used |= {a, b}
                        shared = np.count_nonzero((hops[a] == 1) & (hops[b] == 1))
                        yield DistantPair(a, b, bool(shared >= _LEAST_SHARED))
                        break

        # Groups of like rank are paired first, so that the largest is not in every question.
        ranks = sorted(combinations(range(len(leading)), 2), key=lambda p: (p[1] - p[0], p[0] % 2))
        across = list(chosen([(leading[g], leading[h]) for g, h in ranks] * 2))
        return (across or list(chosen([(own, own) for own in leading])))[:most]
