"""The steps that a chain can take: one arc for each ordered pair of joined vertices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from clew.analytics.arrays import Array
from clew.analytics.chains.kernels import arcs_among
from clew.analytics.matrices import offsets_of, row_blocks, rows_in, transposed
from clew.analytics.pair_codes import pair_codes
from clew.mapped import Spool, blocks_of, counts_of


@dataclass(frozen=True)
class Adjacency:
    """CSR arrays, with each vertex's heads in rising order. Unsigned, as numba indexes fastest."""

    offsets: Array
    heads: Array

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> Self:
        return cls(matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32))

    def among(self, vertices: Array, is_member: Array) -> tuple["Adjacency", Array]:
        chosen = arcs_among(self.offsets, self.heads, vertices, is_member)
        offsets = np.append(np.searchsorted(chosen, self.offsets[vertices]), len(chosen))
        numbers = np.empty(len(is_member), np.uint32)
        numbers[vertices] = np.arange(len(vertices))
        return Adjacency(offsets.astype(np.uint32), numbers[self.heads[chosen]]), chosen

    def reversed(self) -> "Adjacency":
        size = len(self.offsets) - 1
        tails = np.repeat(np.arange(size, dtype=np.uint32), np.diff(self.offsets))
        order = np.argsort(self.heads, kind="stable")
        offsets = np.searchsorted(self.heads[order], np.arange(size + 1))
        return Adjacency(offsets.astype(np.uint32), tails[order])

    def degrees(self, vertices: Array) -> Array:
        degrees: Array = (self.offsets[vertices + 1] - self.offsets[vertices]).astype(np.int64)
        return degrees

    def neighbours(self, vertices: Sequence[int]) -> Array:
        own = [self.heads[self.offsets[vertex] : self.offsets[vertex + 1]] for vertex in vertices]
        return (own[0] if len(own) == 1 else np.unique(np.concatenate([[], *own]))).astype(np.int64)

    def arc(self, tail: int, head: int) -> int:
        """The arc between two vertices that are known to be joined."""
        first, end = int(self.offsets[tail]), int(self.offsets[tail + 1])
        return first + int(self.heads[first:end].searchsorted(np.uint32(head)))


@dataclass(frozen=True)
class Arcs:
    outgoing: Adjacency
    incoming: Adjacency
    along: Array
    """For each outgoing arc, the strongest fact that runs its way, or -1."""
    against: Array
    """The strongest fact that runs the other way, or -1. Always -1 if the arcs are directed."""
    directed: bool

    @property
    def size(self) -> int:
        return len(self.outgoing.offsets) - 1

    @classmethod
    def of(
        cls,
        size: int,
        tails: Array,
        heads: Array,
        *,
        directed: bool,
        weights: Array | None = None,
        chosen: Array | None = None,
    ) -> Self:
        """From facts. Parallel facts make one arc, which stands for the strongest of them."""
        facts = _strongest_of_each_pair(tails, heads, weights, chosen)
        offsets = offsets_of(counts_of(tails[facts], size))
        # One more than the fact's number, since a sparse matrix has no room for a zero.
        along = sparse.csr_array(
            (facts + 1, heads[facts].astype(np.int32, copy=False), offsets), (size, size)
        )
        if directed:
            incoming, nothing = Adjacency.of(transposed(along)), np.full(len(facts), -1, np.int32)
            return cls(Adjacency.of(along), incoming, facts, nothing, True)
        del facts
        against = transposed(along)
        columns, lengths = [Spool(np.uint32), Spool(np.int32), Spool(np.int32)], []
        for rows in row_blocks(along.indptr.astype(np.int64) + against.indptr):
            both = rows_in(along, rows) + rows_in(against, rows) * np.int64(1 << 32)
            parts = both.indices, both.data.astype(np.int32) - 1, (both.data >> 32) - 1
            for column, part in zip(columns, parts, strict=True):
                column.append(part)
            lengths.append(np.diff(both.indptr))
        neighbours, forth, back = (column.array() for column in columns)
        either_way = Adjacency(offsets_of(np.concatenate(lengths)).astype(np.uint32), neighbours)
        return cls(either_way, either_way, forth, back, False)

    def joins(self, tail: int, head: int) -> bool:
        offsets = self.outgoing.offsets
        return head in self.outgoing.heads[offsets[tail] : offsets[tail + 1]]

    def facts(self, tail: int, head: int) -> list[int]:
        """Those that an arc stands for, first the one that runs its way."""
        arc = self.outgoing.arc(tail, head)
        return [int(fact) for fact in (self.along[arc], self.against[arc]) if fact >= 0]

    def among(self, vertices: Array) -> tuple["Arcs", Array]:
        """The arcs between these vertices, which rise, in their numbers; and their indices here."""
        is_member = np.zeros(self.size, np.uint8)
        is_member[vertices] = 1
        outgoing, chosen = self.outgoing.among(vertices, is_member)
        incoming = outgoing.reversed() if self.directed else outgoing
        along, against = self.along[chosen], self.against[chosen]
        return Arcs(outgoing, incoming, along, against, self.directed), chosen


def _strongest_of_each_pair(
    tails: Array, heads: Array, weights: Array | None, chosen: Array | None
) -> Array:
    """Numbers of facts, in order of tail and head."""
    facts = np.arange(len(tails), dtype=np.int32)
    facts = facts if chosen is None else facts[chosen]
    overlapping = (facts[block.start : block.stop + 1] for block in blocks_of(len(facts)))
    if all((np.diff(pair_codes(tails[own], heads[own])) > 0).all() for own in overlapping):
        return facts
    pairs = pair_codes(tails[facts], heads[facts])
    order = np.argsort(pairs, kind="stable")
    facts, is_first = facts[order], np.diff(pairs[order], prepend=-1) != 0
    if weights is not None:
        groups, strengths = np.cumsum(is_first) - 1, weights[facts]
        is_best = strengths == np.maximum.reduceat(strengths, np.flatnonzero(is_first))[groups]
        facts, is_first = facts[is_best], np.diff(groups[is_best], prepend=-1) != 0
    strongest: Array = facts[is_first]
    return strongest
