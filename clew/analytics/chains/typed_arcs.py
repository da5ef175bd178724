"""The facts of typed graphs as arcs that each have a label: their types, relation and direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Self

import numpy as np

from clew.analytics.arrays import Array, ranges
from clew.analytics.metagraph import ALONG, MetaGraph, Step, edges_by_step
from clew.analytics.structure import Coded
from clew.compiled import kernel

_LEAST_MIRRORED = 10
"""Two relations with fewer facts than this can mirror each other by accident."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class TypedArcs:
    """CSR arrays, in order of head and label. Label 2i is along `edges[i]`, and 2i + 1 against."""

    offsets: Array
    heads: Array
    labels: Array
    weights: Array
    facts: Array
    """The strongest of those that an arc stands for."""
    type_names: Sequence[str]
    relation_names: Sequence[str]
    edges: Sequence[Step]
    is_mirror: Array
    """For each label, whether it only says what another relation's label says."""
    joined_types: Sequence[tuple[int, int]]

    @classmethod
    def of(
        cls,
        types: Coded,
        relations: Coded,
        tails: Array,
        heads: Array,
        weights: Array,
        chosen: Array,
        canonicals: Array,
    ) -> Self:
        """From the `chosen` facts. Arcs join `canonicals`, but keep the types of their facts."""
        facts = np.flatnonzero(chosen).astype(np.int32)
        by_step = edges_by_step(
            types.codes[tails[facts]], relations.codes[facts], types.codes[heads[facts]]
        )
        facts = facts[np.concatenate([np.empty(0, np.int32), *by_step.values()])]
        firsts = np.cumsum([0, *map(len, by_step.values())])
        joined = canonicals.astype(np.int32)
        offsets, arcs = _sorted_arcs(
            joined[tails[facts]], joined[heads[facts]], firsts, len(types.codes)
        )
        offsets, heads, labels, weights, facts, digests = _merged(
            offsets, arcs, firsts, facts, weights
        )
        return cls(
            offsets,
            heads,
            labels,
            weights,
            facts,
            types.names,
            relations.names,
            list(by_step),
            _mirrors(digests, list(by_step)),
            _joined_types(types.codes, canonicals),
        )

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def schema(self) -> MetaGraph:
        return MetaGraph(self.type_names, self.relation_names, self.edges, joined=self.joined_types)

    @cached_property
    def steps(self) -> list[Step]:
        """That of each label."""
        return [step for edge in self.edges for step in (edge, edge.reversed())]

    def taken_by(self, step: Step) -> Array:
        """Which labels the step may take."""
        is_taken = np.zeros(len(self.steps), bool)
        is_taken[self._labels.get(step, [])] = True
        return is_taken

    @cached_property
    def is_along(self) -> Array:
        return np.array([step.way == ALONG for step in self.steps], bool)

    @cached_property
    def undirected_labels(self) -> Array:
        """For each label, the first of those that its `undirected` step takes."""
        return np.array([self._labels[step.undirected()][0] for step in self.steps], np.int64)

    def between(self, tail: int, head: int) -> range:
        """The arcs from one vertex to another."""
        first, end = self.offsets[tail : tail + 2].tolist()
        start, stop = self.heads[first:end].searchsorted(np.array([head, head + 1], np.uint32))
        return range(first + start, first + stop)

    def leaving(self, vertices: Array) -> tuple[Array, Array]:
        """The arcs of these vertices, and the tail of each."""
        firsts = self.offsets[vertices].astype(np.int64)
        counts = self.offsets[vertices + 1] - firsts
        return ranges(firsts, counts), np.repeat(vertices, counts)

    @cached_property
    def _labels(self) -> dict[Step, list[int]]:
        labels: dict[Step, list[int]] = {}
        for label, step in enumerate(self.steps):
            for own in {step, step.undirected()}:
                labels.setdefault(own, []).append(label)
        return labels


def backwards(is_taken: Array) -> Array:
    """For a choice of labels, or a row of such choices, the labels of the opposite arcs."""
    opposite: Array = np.ascontiguousarray(is_taken[..., np.arange(is_taken.shape[-1]) ^ 1])
    return opposite


@kernel
def _sorted_arcs(tails: Array, heads: Array, firsts: Array, size: int) -> tuple[Array, Array]:
    """CSR offsets, and the head and the number of each arc, in order of tail, head and label.

    The edges are in order of label, and `firsts` has the first of each. Arc 2i is along edge i, and
    2i + 1 against it. Two counting sorts take a fraction of the time and memory of a general one.
    """
    offsets = np.zeros(size + 1, np.int64)
    for edge in range(len(tails)):
        offsets[tails[edge] + 1] += 1
        offsets[heads[edge] + 1] += 1
    for vertex in range(size):
        offsets[vertex + 1] += offsets[vertex]
    by_head, free = np.empty((2 * len(tails), 2), np.uint32), offsets.copy()
    for label in range(2 * (len(firsts) - 1)):
        froms, tos = (heads, tails) if label & 1 else (tails, heads)
        for edge in range(firsts[label >> 1], firsts[(label >> 1) + 1]):
            place = free[tos[edge]]
            by_head[place, 0], by_head[place, 1] = froms[edge], 2 * edge + (label & 1)
            free[tos[edge]] += 1
    by_tail, free = np.empty((2 * len(tails), 2), np.uint32), offsets.copy()
    for head in range(size):
        for arc in range(offsets[head], offsets[head + 1]):
            place = free[by_head[arc, 0]]
            by_tail[place, 0], by_tail[place, 1] = head, by_head[arc, 1]
            free[by_head[arc, 0]] += 1
    return offsets, by_tail


def _merged(
    offsets: Array, arcs: Array, firsts: Array, facts: Array, weights: Array
) -> tuple[Array, ...]:
    """From `_sorted_arcs`: the five arrays of `TypedArcs`, and a digest of each label's arcs."""
    edges = arcs[:, 1] >> 1
    labels = np.repeat(2 * np.arange(len(firsts) - 1, dtype=np.int32), np.diff(firsts))[edges]
    labels += arcs[:, 1] & 1 > 0
    facts = facts[edges]
    columns = arcs[:, 0].copy(), labels, weights[facts], facts
    digests = np.zeros((2 * len(firsts) - 2, 2), np.uint64)
    _merge(offsets, *columns, digests)
    return offsets.astype(np.uint32), *(column[: offsets[-1]] for column in columns), digests


@kernel
def _merge(
    offsets: Array, heads: Array, labels: Array, weights: Array, facts: Array, digests: Array
) -> None:
    """Make one arc of those that have one tail, head and label, in place.

    Each label's row of `digests` gets the number of its arcs and a hash of their ends.
    """
    count, start, strongest = 0, 0, weights.dtype.type(0)
    for tail in range(len(offsets) - 1):
        end = offsets[tail + 1]
        for arc in range(start, end):
            head, label, weight = heads[arc], labels[arc], weights[arc]
            if arc > start and head == heads[count - 1] and label == labels[count - 1]:
                weights[count - 1] += weight
                if weight > strongest:
                    strongest, facts[count - 1] = weight, facts[arc]
                continue
            heads[count], labels[count], weights[count] = head, label, weight
            strongest, facts[count] = weight, facts[arc]
            count += 1
            mixed = (np.uint64(tail) << np.uint64(32) | np.uint64(head)) * _MULTIPLIER
            digests[label, 0] += np.uint64(1)
            digests[label, 1] += (mixed ^ mixed >> np.uint64(29)) * mixed
        start, offsets[tail + 1] = end, count


def _mirrors(digests: Array, edges: Sequence[Step]) -> Array:
    """Such as `narrower` beside `broader`: it joins the pairs that the other joins backwards."""
    seen: dict[bytes, int] = {}
    is_mirror = np.zeros(len(digests), bool)
    for label, edge in zip(range(0, len(digests), 2), edges, strict=True):
        along, against = digests[label].tobytes(), digests[label + 1].tobytes()
        if along in seen and digests[label, 0] >= _LEAST_MIRRORED:
            # Between two types, each direction keeps the relation that reads its way.
            is_mirror[[label if edge.start == edge.end else seen[along], label + 1]] = True
        seen[against] = label + 1
    return is_mirror


def _joined_types(types: Array, canonicals: Array) -> list[tuple[int, int]]:
    """The pairs of different types that some joined vertex has both of."""
    groups: dict[int, set[int]] = {}
    for vertex in np.flatnonzero(types != types[canonicals]).tolist():
        canonical = int(canonicals[vertex])
        groups.setdefault(canonical, {int(types[canonical])}).add(int(types[vertex]))
    pairs = {pair for own in groups.values() for pair in permutations(own, 2)}
    return sorted(pair for pair in pairs if min(pair) >= 0)
