"""Semantic Path Chaining (Yan 3.1.2): from A to C through the profiles DP, BP and EP."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.lengths import GOAL, START, StepTable, best_of_each_length
from clew.analytics.equivalence import Equivalence
from clew.analytics.profiles.linking import Linker
from clew.analytics.profiles.weights import Entries

LONGEST = 4


class SemanticPath(NamedTuple):
    concepts: tuple[int, ...]
    weights: tuple[float, ...]
    """Each inner concept's weight in its profile; for one hop, that hop's strength."""


def semantic_paths(
    linker: Linker,
    equivalence: Equivalence,
    a: int,
    c: int,
    lengths: Sequence[int],
    k: int,
    diverse: bool = False,
    gone: Iterable[tuple[int, int]] = (),
) -> tuple[list[SemanticPath], bool]:
    """The k best of each length through `linker.kept`, and whether the search was cut short.

    No path takes a step of `gone`.
    """
    layers = _Layers(linker, a, c, expand=max(lengths) > 2)
    steps = layers.steps.where(~layers.steps.joins(layers.concepts, gone))
    concepts = equivalence.canonical_array(layers.concepts)
    via = equivalence.canonicals(linker.kept.tolist())
    paths, truncated = best_of_each_length(
        concepts, lambda _: steps, lengths, k, via=via, diverse=diverse
    )
    return [layers.weighed(path.vertices) for path in paths], truncated


class _Layers:
    """A vertex for each concept of BP, and another for each one that occurs before or after them.

    Profile i of `_outer` lies between A and the i-th concept of BP; those towards C follow.
    """

    def __init__(self, linker: Linker, a: int, c: int, expand: bool) -> None:
        self._direct = linker.direct(a, c)
        self._middle = middle = linker.between(np.array([a]), np.array([c]))
        self._size = size = len(middle.concepts)
        outer = middle.where(np.empty(0, int))
        if expand:
            outer = linker.between(np.repeat([a, c], size), np.tile(middle.concepts, 2))
        self._outer, self._is_after = outer, outer.profiles >= size
        codes, vertices = np.unique(2 * outer.concepts + self._is_after, return_inverse=True)
        self._vertices, self._inners = vertices + 2 + size, outer.profiles % max(size, 1) + 2
        self.concepts = np.concatenate([[a, c], middle.concepts, codes // 2])
        self.steps = self._steps(middle, outer)

    def _steps(self, middle: Entries, outer: Entries) -> StepTable:
        """A path's strengths sum to half the weights of its inner concepts."""
        inners = np.arange(self._size) + 2
        d, e = self._vertices[~self._is_after], self._vertices[self._is_after]
        after_d, before_e = self._inners[~self._is_after], self._inners[self._is_after]
        groups: list[tuple[Array | int, Array | int, Array | int]] = [
            (np.full(int(self._direct > 0), START), GOAL, 0),
            (START, inners, middle.weights),
            (inners, GOAL, 0),
            (START, np.unique(d), 0),
            (d, after_d, outer.weights[~self._is_after] + middle.weights[after_d - 2]),
            (before_e, e, outer.weights[self._is_after]),
            (np.unique(e), GOAL, 0),
        ]
        columns = zip(*(np.broadcast_arrays(*group) for group in groups), strict=True)
        tails, heads, weights = map(np.concatenate, columns)
        return StepTable(tails, heads, weights / 2)

    def weighed(self, path: tuple[int, ...]) -> SemanticPath:
        inner = next((vertex for vertex in path if 2 <= vertex < 2 + self._size), None)

        def weight(vertex: int) -> float:
            if vertex == inner:
                return float(self._middle.weights[vertex - 2])
            is_entry = (self._vertices == vertex) & (self._inners == inner)
            return float(self._outer.weights[is_entry][0])

        weights = tuple(map(weight, path[1:-1])) or (self._direct,)
        return SemanticPath(tuple(self.concepts[list(path)].tolist()), weights)
