"""The facts of typed graphs as arcs that each have a label: their types, relation and direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Self

import numpy as np
import xxhash

from clew.analytics.arrays import Array, ranges
from clew.analytics.metagraph import ALONG, MetaGraph, Step, edges_by_step
from clew.analytics.pair_codes import pair_codes
from clew.analytics.structure import Coded

_LEAST_MIRRORED = 10
"""Two relations with fewer facts than this can mirror each other by accident."""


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
        tails, heads = tails[facts], heads[facts]
        by_step = edges_by_step(types.codes[tails], relations.codes[facts], types.codes[heads])
        labels = np.empty(len(facts), np.int32)
        for number, rows in enumerate(by_step.values()):
            labels[rows] = 2 * number
        tails, heads = canonicals[np.append(tails, heads)], canonicals[np.append(heads, tails)]
        labels, facts = np.append(labels, labels + 1), np.tile(facts, 2)
        pairs = pair_codes(tails, heads)
        order = _order(pairs, labels, weights[facts])
        pairs, labels, facts = pairs[order], labels[order], facts[order]
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1) | np.diff(labels, prepend=-1))
        kept = order[firsts]
        return cls(
            np.searchsorted(tails[kept], np.arange(len(types.codes) + 1)).astype(np.uint32),
            heads[kept].astype(np.uint32),
            labels[firsts],
            np.add.reduceat(weights[facts], firsts),
            facts[firsts],
            types.names,
            relations.names,
            list(by_step),
            _mirrors(pairs[firsts], labels[firsts], list(by_step)),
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


def _order(pairs: Array, labels: Array, weights: Array) -> Array:
    """By pair, label and falling weight. Few pairs repeat, so the slow sort is kept to those."""
    order = np.argsort(pairs)
    repeats = np.flatnonzero(np.diff(pairs[order]) == 0)
    shared = np.union1d(repeats, repeats + 1)
    own = order[shared]
    order[shared] = own[np.lexsort((own, -weights[own], labels[own], pairs[own]))]
    return order


def _mirrors(pairs: Array, labels: Array, edges: Sequence[Step]) -> Array:
    """Such as `narrower` beside `broader`: it joins the very pairs that the other joins backwards.

    `pairs` are those of the arcs, in order.
    """
    label_count = 2 * len(edges)
    order = np.argsort(labels.astype(np.min_scalar_type(label_count)), kind="stable")
    of_labels = np.split(pairs[order], np.cumsum(np.bincount(labels, minlength=label_count)))
    seen: dict[bytes, int] = {}
    is_mirror = np.zeros(label_count, bool)
    for label, edge in zip(range(0, label_count, 2), edges, strict=True):
        along, against = (xxhash.xxh3_128_digest(own.data) for own in of_labels[label : label + 2])
        if along in seen and len(of_labels[label]) >= _LEAST_MIRRORED:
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
