"""The paths between two ends by meta-path: how many there are, and those of one meta-path."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.counting import count_paths
from clew.analytics.chains.degrees import hop_costs
from clew.analytics.chains.kernels import labelled_sums, take_step
from clew.analytics.chains.search import Costs, Route
from clew.analytics.chains.space import Space
from clew.analytics.chains.sums import FOLLOWED, Amounts
from clew.analytics.chains.typed_arcs import TypedArcs, backwards
from clew.analytics.metagraph import Step

MetaPath = tuple[Step, ...]

BUDGET = 10_000_000
"""The arcs that one count may look at."""
_ARCS_FROM_GOAL = 300_000
"""Past this many arcs, a count stops working out which vertices can still reach the goal."""


class PathCount(NamedTuple):
    paths: int
    weight: float


class Patterns:
    """For one route, whose hop limit it leaves to the caller. It is not for several threads."""

    def __init__(self, arcs: TypedArcs, route: Route, directed: bool) -> None:
        self._arcs, self._route, self._directed = arcs, route, directed
        self.truncated = False
        """Whether a count has stopped at its budget."""
        self._is_usable = arcs.is_along if directed else np.ones(len(arcs.steps), bool)
        self.is_listed = arcs.is_along if directed else ~arcs.is_mirror
        """The labels that the meta-paths of `of_length` have."""
        self._marks = route.via_marks(arcs.size)
        is_open = np.ones(arcs.size, bool) if route.closed is None else ~route.closed
        is_open |= self._marks > 0
        self._passing, self._ends = is_open.astype(np.float32), [*route.starts, *route.goals]
        is_open[self._ends] = False
        self._is_open = is_open
        self._scratch = np.zeros(arcs.size, np.float32)

    def step(self, label: int) -> Step:
        step = self._arcs.steps[label]
        return step if self._directed else step.undirected()

    def of_length(self, hops: int) -> dict[MetaPath, PathCount]:
        return self._count(np.tile(self.is_listed, (hops, 1)))

    def count(self, meta_path: MetaPath) -> PathCount:
        counts = self._count(self.taken(meta_path)).values()
        return PathCount(sum(c.paths for c in counts), sum(c.weight for c in counts))

    def taken(self, meta_path: MetaPath) -> Array:
        """For each hop, the labels that it may take."""
        is_taken: Array = np.array([*map(self._arcs.taken_by, meta_path)]) & self._is_usable
        return is_taken

    def _count(self, is_taken: Array) -> dict[MetaPath, PathCount]:
        typed, route = self._arcs, self._route
        count_from = partial(
            count_paths,
            (typed.offsets, typed.heads, typed.labels, typed.weights),
            np.arange(len(typed.steps)) if self._directed else typed.undirected_labels,
            is_taken,
            self._positions(is_taken, _ARCS_FROM_GOAL),
            self._marks,
            (1 << len(route.via)) - 1,
        )
        found: dict[MetaPath, PathCount] = {}
        for start in route.starts:
            sequences, counts, weights, is_complete = count_from(
                start, np.sort(route.goals), BUDGET
            )
            self.truncated |= not is_complete
            for labels, count, weight in zip(sequences, counts, weights, strict=True):
                meta_path = tuple(map(self.step, labels))
                earlier = found.get(meta_path, PathCount(0, 0.0))
                found[meta_path] = PathCount(earlier.paths + int(count), earlier.weight + weight)
        return found

    def _positions(self, is_taken: Array, most_arcs: float) -> Array:
        """For each vertex, a bit for each hop that may lead to it."""
        offsets, hops = self._arcs.offsets, len(is_taken)
        positions = np.zeros(self._arcs.size, np.uint16)
        amounts = Amounts.at(self._route.goals)
        positions[amounts.vertices] = 1 << hops - 1
        for hop in range(hops - 1, 0, -1):
            if (offsets[amounts.vertices + 1] - offsets[amounts.vertices]).sum() > most_arcs:
                return positions | self._is_open * np.uint16((1 << hop) - 1)
            amounts = self._take(amounts, backwards(is_taken[hop]), self._ends)
            positions[amounts.vertices] |= 1 << hop - 1
        return positions

    def _take(self, amounts: Amounts, is_taken: Array, blocked: Sequence[int]) -> Amounts:
        own, closed = self._arcs, np.array(blocked, np.int64)
        arcs = own.offsets, own.heads, own.weights, own.labels, is_taken
        return Amounts(*take_step(*arcs, *amounts, self._passing, closed, self._scratch))

    def against_others(
        self, meta_path: MetaPath, starts_like: Array, goals_like: Array
    ) -> list[tuple[float, Array]]:
        """The weight of its walks, beside that with each of the other goals or starts."""
        route, is_taken = self._route, self.taken(meta_path)
        return [
            self._to_ends(route.starts, is_taken, route.goals, goals_like),
            self._to_ends(route.goals, backwards(is_taken[::-1]), route.starts, starts_like),
        ]

    def _to_ends(
        self, seeds: Sequence[int], is_taken: Array, own: Sequence[int], others: Array
    ) -> tuple[float, Array]:
        arcs, scratch, amounts = self._arcs, self._scratch, Amounts.at(seeds)
        for hop, labels in enumerate(is_taken[:-1], 2):
            # The end that the others replace may be their last inner vertex.
            blocked = seeds if hop == len(is_taken) else self._ends
            amounts = self._take(amounts.largest(FOLLOWED), labels, blocked)
        scratch[amounts.vertices] = amounts.values
        ends, last = np.append(own, others), backwards(is_taken[-1])
        sums = labelled_sums(
            arcs.offsets, arcs.heads, arcs.weights, arcs.labels, last, ends, scratch
        )
        scratch[amounts.vertices] = 0
        return float(sums[: len(own)].sum()), sums[len(own) :]

    def space(self, meta_path: MetaPath, weighted: bool) -> Space:
        """A layer of vertices for each type of the meta-path, with the arcs of its steps."""
        typed, is_taken = self._arcs, self.taken(meta_path)
        positions = self._positions(is_taken, np.inf)
        layers = [np.array(sorted(self._route.starts), np.int64)]
        tails, heads, weights = [], [], []
        first = 0
        for hop, labels in enumerate(is_taken):
            arcs, own = typed.leaving(layers[-1])
            kept = labels[typed.labels[arcs]] & (positions[typed.heads[arcs]] >> hop & 1 > 0)
            tails.append(first + np.searchsorted(layers[-1], own[kept]))
            first += len(layers[-1])
            layer, numbers = np.unique(typed.heads[arcs[kept]], return_inverse=True)
            layers.append(layer.astype(np.int64))
            heads.append(first + numbers)
            weights.append(typed.weights[arcs[kept]])
        vertices, strengths = np.concatenate(layers), np.concatenate(weights)
        ends = np.concatenate(tails), np.concatenate(heads)
        layered = Arcs.of(len(vertices), *ends, directed=True, weights=strengths)
        costs = hop_costs(strengths[layered.along]) if weighted else np.ones(len(layered.along))
        return Space(layered, [Costs.of_arcs(layered, costs)], vertices)
