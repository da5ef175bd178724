"""A network by its types, and its meta-paths (Grčar 5.2.3), which are kept as factors."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from clew.analytics.arrays import Array
from clew.analytics.matrices import path_weights
from clew.analytics.names import fold
from clew.analytics.pagerank import Product, Walk
from clew.errors import InputError

ALONG, AGAINST, EITHER = 1, -1, 0

MOST_PROPOSED = 10
MOST_STEPS = 8
_MOST_PATHS = 5_000_000
"""Multiplying out half of a meta-path may give no more entries than this."""
_LEAST_COVERAGE = 0.02


class Step(NamedTuple):
    start: int
    relation: int
    end: int
    way: int
    """`EITHER` only between vertices of one type."""

    def reversed(self) -> "Step":
        return Step(self.end, self.relation, self.start, -self.way)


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

    def steps_from(self, type_: int) -> list[Step]:
        steps = {way for step in self._edges for way in (step, step.reversed())}
        return sorted(
            {
                step._replace(way=EITHER) if step.start == step.end else step
                for step in steps
                if step.start == type_
            }
        )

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
        order = np.argsort(self.types, kind="stable")
        types, numbers = self.types[order], np.empty(len(order), np.int32)
        numbers[order] = np.arange(len(order)) - np.searchsorted(types, types)
        return numbers

    @cached_property
    def _edges(self) -> dict[Step, Array]:
        shape = len(self.type_names), max(len(self.relation_names), 1), len(self.type_names)
        parts = self.types[self.tails], self.relations, self.types[self.heads]
        codes = np.ravel_multi_index(parts, shape)
        order = np.argsort(codes, kind="stable").astype(np.int32)
        used, firsts = np.unique(codes[order], return_index=True)
        triples = np.column_stack(np.unravel_index(used, shape)).tolist()
        groups = np.split(order, firsts[1:])
        return {Step(a, r, b, ALONG): g for (a, r, b), g in zip(triples, groups, strict=False)}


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
    is_symmetric = list(steps) == _way_back(steps)
    return MetaPath(_name(graph, steps), [graph.matrix(step) for step in steps], is_symmetric)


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
            ranked.append((len(half), -coverage, half if is_direct else half + _way_back(half)))
    return [steps for *_, steps in sorted(ranked)[:MOST_PROPOSED]]


def parse(graph: TypedGraph, target: int, text: str) -> list[Step]:
    """Types joined by hyphens, with a relation between two wherever several would fit."""
    words = [word.strip() for word in text.split("-")]
    readings = [
        steps
        for taken in range(1, len(words) if len(words) <= 4 * MOST_STEPS else 0)
        if target in _types_named(graph, words[:taken])
        for steps in _readings(graph, target, words[taken:], MOST_STEPS)
        if steps[-1].end == target
    ]
    if len(readings) == 1:
        return readings[0]
    if readings:
        options = ", ".join(_name(graph, steps) for steps in readings[:20])
        raise InputError(f"The meta-path {text!r} is ambiguous. Name its relations: {options}.")
    options = ", ".join(_name(graph, steps) for steps in proposed(graph, target)) or "none"
    raise InputError(
        f"There is no meta-path {text!r} of up to {MOST_STEPS} steps that starts and ends at "
        f"{graph.type_names[target]}. Possible ones: {options}."
    )


def _readings(graph: TypedGraph, start: int, words: list[str], most: int) -> Iterator[list[Step]]:
    """Names can hold hyphens themselves, so every way to cut the words is tried."""
    if not words:
        yield []
        return
    for last in range(1, len(words) + 1 if most else 0):
        for cut in range(last):
            ends = _types_named(graph, words[cut:last])
            for step in _steps_named(graph, start, ends, "-".join(words[:cut])) if ends else ():
                rests = _readings(graph, step.end, words[last:], most - 1)
                yield from ([step, *rest] for rest in islice(rests, 20))


def _types_named(graph: TypedGraph, words: list[str]) -> set[int]:
    wanted = fold("-".join(words))
    codes = [code for code, name in enumerate(graph.type_names) if fold(name) == wanted]
    return {*codes, *(graph.merged.get(code, code) for code in codes)}


def _steps_named(graph: TypedGraph, start: int, ends: set[int], relation: str) -> Iterator[Step]:
    way = AGAINST if relation.startswith("<") else ALONG if relation.endswith(">") else None
    wanted = fold(re.sub("^<|>$", "", relation))
    for step in graph.steps_from(start):
        if step.end in ends and wanted in ("", fold(graph.relation_names[step.relation])):
            if way is None or step.way == way:
                yield step
            elif step.way == EITHER:
                yield step._replace(way=way)


def _name(graph: TypedGraph, steps: Sequence[Step]) -> str:
    words = [graph.type_names[steps[0].start]]
    for step in steps:
        alternatives = [other for other in graph.steps_from(step.start) if other.end == step.end]
        relation = graph.relation_names[step.relation]
        if step not in alternatives or step._replace(way=-step.way or ALONG) in alternatives:
            words.append(f"{relation}>" if step.way == ALONG else f"<{relation}")
        elif len(alternatives) > 1:
            words.append(relation)
        words.append(graph.type_names[step.end])
    return "-".join(words)


def _halves(graph: TypedGraph, target: int) -> Iterator[list[Step]]:
    firsts = graph.steps_from(target)
    yield from ([first] for first in firsts)
    for first in firsts:
        for second in graph.steps_from(first.end) if first.end != target else ():
            # Beyond the first step, an RDF class joins nearly everything.
            names = graph.relation_names[first.relation], graph.relation_names[second.relation]
            if second.end not in (target, first.end) and "type" not in names:
                yield [first, second]


def _way_back(steps: Sequence[Step]) -> list[Step]:
    return [step.reversed() for step in reversed(steps)]


def _path_count(factors: Sequence[sparse.csr_array]) -> float:
    return float(path_weights([factor.sign() for factor in factors])[0].sum()) if factors else 0
