"""A network by its types, and its meta-paths (Grčar 5.2.3), which are kept as factors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from clew.analytics.arrays import Array, ranks_in_groups
from clew.analytics.matrices import path_weights
from clew.analytics.metagraph import (
    AGAINST,
    ALONG,
    EITHER,
    MOST_STEPS,
    MetaGraph,
    Step,
    edges_by_step,
    way_back,
)
from clew.analytics.pagerank import Product, Walk
from clew.errors import InputError

MOST_PROPOSED = 10
_MOST_PATHS = 5_000_000
"""Multiplying out half of a meta-path may give no more entries than this."""
_LEAST_COVERAGE = 0.02


@dataclass(frozen=True)
class TypedGraph:
    types: Array
    type_names: Sequence[str]
    tails: Array
    heads: Array
    relations: Array
    relation_names: Sequence[str]
    weights: Array
    merged: Mapping[int, int]
    """Types whose names also stand for another type."""

    def with_one_type(self, chosen: Array) -> tuple[Self, int]:
        """The chosen vertices, and no others, as one type under the name of their commonest."""
        sizes = np.bincount(self.types[chosen])
        target = len(self.type_names)
        graph = replace(
            self,
            types=np.where(chosen, np.int32(target), self.types),
            type_names=[*self.type_names, self.type_names[int(sizes.argmax())]],
            merged=dict.fromkeys(np.flatnonzero(sizes).tolist(), target),
        )
        return graph, target

    def with_vertex(self, type_: int, links: Sequence[tuple[Step, int]]) -> Self:
        """One more vertex, which takes each step to the vertex beside it."""
        new = len(self.types)
        edges = [(other, new) if step.way == AGAINST else (new, other) for step, other in links]
        tails, heads = np.array(edges, np.int32).reshape(-1, 2).T
        return replace(
            self,
            types=np.append(self.types, type_),
            tails=np.append(self.tails, tails),
            heads=np.append(self.heads, heads),
            relations=np.append(self.relations, [step.relation for step, _ in links]).astype(int),
            weights=np.append(self.weights, np.ones(len(links), np.float32)),
        )

    def members(self, type_: int) -> Array:
        return np.flatnonzero(self.types == type_)

    @cached_property
    def schema(self) -> MetaGraph:
        return MetaGraph(self.type_names, self.relation_names, list(self._edges), self.merged)

    def matrix(self, step: Step) -> sparse.csr_array:
        """Members of the start type by members of the end type."""
        if step.way == EITHER:
            along = self.matrix(step._replace(way=ALONG))
            return sparse.csr_array(along + along.T)
        if step.way == AGAINST:
            return self.matrix(step.reversed()).T.tocsr()
        edges = self._edges[step]
        ends = self._numbers[self.tails[edges]], self._numbers[self.heads[edges]]
        sizes = np.bincount(self.types)
        return sparse.csr_array((self.weights[edges], ends), (sizes[step.start], sizes[step.end]))

    @cached_property
    def _numbers(self) -> Array:
        """Each vertex's index among those of its type."""
        return ranks_in_groups(self.types)

    @cached_property
    def _edges(self) -> dict[Step, Array]:
        return edges_by_step(self.types[self.tails], self.relations, self.types[self.heads])


@dataclass(frozen=True)
class MetaPath:
    name: str
    factors: Sequence[sparse.csr_array]
    is_symmetric: bool = True

    def readings(self) -> list[Sequence[sparse.csr_array]]:
        """Its factors, and those of the way back if that is another path."""
        back = [] if self.is_symmetric else [[f.T.tocsr() for f in reversed(self.factors)]]
        return [self.factors, *back]

    def operator(self, scale: float = 1.0) -> list[Product]:
        # Finding a long path's diagonal means multiplying its halves out, which hubs forbid.
        half = len(self.factors) // 2
        loops = max(map(_path_count, (self.factors[:half], self.factors[half:]))) > _MOST_PATHS
        return [
            Product(scale * first, *rest, diagonal=loops and len(rest) > 1)
            for first, *rest in self.readings()
        ]

    def halfway(self) -> sparse.csr_array:
        """The paths from each vertex to the middle, or the first steps if those are too many."""
        half = self.factors[: max(1, len(self.factors) // 2)]
        return reduce(lambda a, b: a @ b, half) if _path_count(half) <= _MOST_PATHS else half[0]

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.operator(), dead_ends="stay")

    def components(self) -> Array:
        """Each vertex's component. Strong ones in the walk's layers are those of the product."""
        walk, steps = self.walk, self.walk.outgoing
        parts = steps.weights, steps.columns.astype(np.int32), steps.starts.astype(np.int32)
        layered = sparse.csr_array(parts, (walk.rows, walk.rows))
        _, numbers = connected_components(layered, connection="strong")
        return np.unique(numbers[: walk.size], return_inverse=True)[1]


def meta_path(graph: TypedGraph, steps: Sequence[Step]) -> MetaPath:
    is_symmetric = list(steps) == way_back(steps)
    return MetaPath(graph.schema.name(steps), [graph.matrix(step) for step in steps], is_symmetric)


def proposed(graph: TypedGraph, target: int) -> list[list[Step]]:
    """One or two steps out and the same way back, the shorter and better connected first."""
    ranked, seen = [], set()
    for half in _halves(graph, target):
        factors = [graph.matrix(step) for step in half]
        if len(half) > 1 and _path_count(factors) > _MOST_PATHS:
            continue
        reach = reduce(lambda a, b: a @ b, factors).sign()
        reach.sort_indices()
        is_direct = half[0].end == target
        shared = np.ones(reach.shape[1]) if is_direct else 1.0 * (reach.sum(axis=0) > 1)
        coverage = np.mean(reach @ shared > 0)
        # A relation and its stored inverse give the same graph.
        pattern = hash((reach.indptr.tobytes(), reach.indices.tobytes()))
        if coverage >= _LEAST_COVERAGE and pattern not in seen:
            seen.add(pattern)
            ranked.append((len(half), -coverage, half if is_direct else half + way_back(half)))
    return [steps for *_, steps in sorted(ranked)]


def parse(graph: TypedGraph, target: int, text: str) -> list[Step]:
    """A meta-path that starts and ends at the target type."""
    schema = graph.schema
    if steps := schema.parse(text, {target}, {target}):
        return steps
    options = ", ".join(map(schema.name, proposed(graph, target)[:MOST_PROPOSED])) or "none"
    raise InputError(
        f"There is no meta-path {text!r} of up to {MOST_STEPS} steps that starts and ends at "
        f"{graph.type_names[target]}. Possible ones: {options}."
    )


def _halves(graph: TypedGraph, target: int) -> Iterator[list[Step]]:
    firsts = graph.schema.steps_from(target)
    yield from ([first] for first in firsts)
    for first in firsts:
        for second in graph.schema.steps_from(first.end) if first.end != target else ():
            # Beyond the first step, an RDF class joins nearly everything.
            names = graph.relation_names[first.relation], graph.relation_names[second.relation]
            if second.end not in (target, first.end) and "type" not in names:
                yield [first, second]


def _path_count(factors: Sequence[sparse.csr_array]) -> float:
    return float(path_weights([factor.sign() for factor in factors])[0].sum()) if factors else 0
