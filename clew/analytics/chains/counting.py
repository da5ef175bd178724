"""The compiled loop that counts the paths between two ends by their labels."""

import numpy as np
from numba import int64
from numba.typed import Dict

from clew.analytics.arrays import Array
from clew.compiled import kernel

MOST_SEQUENCES = 2_000
_MULTIPLIER = 6_364_136_223_846_793_005
"""Of the hash of a sequence of labels. It is odd, so that no label is lost."""


@kernel
def count_paths(
    typed_arcs: tuple[Array, Array, Array, Array],
    canonical: Array,
    is_taken: Array,
    positions: Array,
    marks: Array,
    all_marks: int,
    start: int,
    goals: Array,
    budget: int,
) -> tuple[Array, Array, Array, bool]:
    """Follow every path without a repeat, depth first, until `budget` arcs have been looked at.

    Hop h takes a label of `is_taken[h]` to a vertex that has bit h in `positions`. The `marks` of
    a path's vertices add up to `all_marks`. `goals` rise.

    It returns the sequences of `canonical` labels, the number and the weight of the paths of
    each, and whether it came to the end.
    """
    offsets, heads, labels, weights = typed_arcs
    hops = len(is_taken)
    sequences = np.empty((MOST_SEQUENCES, hops), np.int64)
    counts, sums = np.zeros(MOST_SEQUENCES, np.int64), np.zeros(MOST_SEQUENCES)
    rows = Dict.empty(int64, int64)
    arcs, ends, hop = np.empty(hops, np.int64), np.empty(hops, np.int64), 0
    arcs[0], ends[0] = _before_and_after(offsets, heads, start, hops == 1, goals)
    while hop >= 0 and budget > 0:
        arcs[hop] += 1
        arc, budget = arcs[hop], budget - 1
        if arc >= ends[hop]:
            hop -= 1
            continue
        head, label = int(np.int64(heads[arc])), labels[arc]
        if not (is_taken[hop, label] and positions[head] >> hop & 1):
            continue
        # An edge that is stored both ways is one hop.
        is_repeat = arc + 1 < ends[hop] and heads[arc + 1] == head
        if is_repeat:
            other = labels[arc + 1]
            is_repeat = is_taken[hop, other] and canonical[other] == canonical[label]
        for earlier in range(hop):
            is_repeat |= heads[arcs[earlier]] == head
        if is_repeat:
            continue
        if hop + 1 < hops:
            hop += 1
            arcs[hop], ends[hop] = _before_and_after(offsets, heads, head, hop + 1 == hops, goals)
            continue
        code, weight, seen = 0, 1.0, marks[start]
        for each in arcs:
            code = code * _MULTIPLIER + canonical[labels[each]]
            weight *= weights[each]
            seen |= marks[heads[each]]
        if seen == all_marks:
            if code not in rows:
                if len(rows) == MOST_SEQUENCES:
                    break
                for index, each in enumerate(arcs):
                    sequences[len(rows), index] = canonical[labels[each]]
                rows[code] = len(rows)
            row = rows[code]
            counts[row] += 1
            sums[row] += weight
    return sequences[: len(rows)], counts[: len(rows)], sums[: len(rows)], hop < 0


@kernel
def _before_and_after(
    offsets: Array, heads: Array, vertex: int, is_last: bool, goals: Array
) -> tuple[int, int]:
    """The arcs on either side of those that a hop from the vertex has to try."""
    first, end = np.int64(offsets[vertex]), np.int64(offsets[vertex + 1])
    if is_last:
        own = heads[first:end]
        end = first + np.searchsorted(own, goals[-1] + 1)
        first += np.searchsorted(own, goals[0])
    return int(first - 1), int(end)
