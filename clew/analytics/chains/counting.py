"""The compiled loop that counts the paths between two ends by their labels."""

from typing import NamedTuple

import numpy as np
from numba import int64
from numba.typed import Dict

from clew.analytics.arrays import Array
from clew.compiled import kernel

MOST_SEQUENCES = 2_000
_MULTIPLIER = 6_364_136_223_846_793_005
"""Of the hash of a sequence of labels. It is odd, so that no label is lost."""


class Rules(NamedTuple):
    """Which paths count, and which count as alike."""

    is_taken: Array
    """For each hop, the labels that it may take."""
    positions: Array
    """For each vertex, a bit for each hop that may lead to it."""
    goals: Array
    """In rising order."""
    marks: Array
    all_marks: int
    """The `marks` of a path's vertices must add up to these bits."""
    canonical: Array
    """For each label, the one that it counts as."""


@kernel
def count_paths(
    offsets: Array,
    heads: Array,
    labels: Array,
    weights: Array,
    start: int,
    rules: Rules,
    budget: int,
) -> tuple[Array, Array, Array, bool]:
    """Each sequence of labels that a path without repeats has, the number of such paths and their
    weight, and whether all were counted before `budget` arcs had been looked at."""
    hops = len(rules.is_taken)
    sequences = np.empty((MOST_SEQUENCES, hops), np.int64)
    counts, sums = np.zeros(MOST_SEQUENCES, np.int64), np.zeros(MOST_SEQUENCES)
    rows = Dict.empty(int64, int64)
    path, arcs, ends = np.full(hops + 1, start), np.empty(hops, np.int64), np.empty(hops, np.int64)
    hop = 0
    arcs[0], ends[0] = _before_and_after(offsets, heads, start, hops == 1, rules.goals)
    while hop >= 0 and budget > 0:
        arcs[hop] += 1
        arc, budget = arcs[hop], budget - 1
        if arc >= ends[hop]:
            hop -= 1
            continue
        head = path[hop + 1] = int(np.int64(heads[arc]))
        if not (rules.is_taken[hop, labels[arc]] and rules.positions[head] >> hop & 1):
            continue
        if _is_repeat(offsets, heads, labels, arc, path, hop, rules):
            continue
        if hop + 1 < hops:
            hop += 1
            is_last = hop + 1 == hops
            arcs[hop], ends[hop] = _before_and_after(offsets, heads, head, is_last, rules.goals)
            continue
        code, weight, seen = 0, 1.0, rules.marks[start]
        for each in arcs:
            code = code * _MULTIPLIER + rules.canonical[labels[each]]
            weight *= weights[each]
            seen |= rules.marks[heads[each]]
        if seen == rules.all_marks:
            if code not in rows:
                if len(rows) == MOST_SEQUENCES:
                    break
                for index, each in enumerate(arcs):
                    sequences[len(rows), index] = rules.canonical[labels[each]]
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


@kernel
def _is_repeat(
    offsets: Array, heads: Array, labels: Array, arc: int, path: Array, hop: int, rules: Rules
) -> bool:
    """Whether the arc returns to the path, or is an edge that is stored both ways."""
    for earlier in range(hop):
        if path[earlier] == path[hop + 1]:
            return True
    if arc == offsets[path[hop]] or heads[arc - 1] != heads[arc]:
        return False
    other = labels[arc - 1]
    return bool(
        rules.is_taken[hop, other] and rules.canonical[other] == rules.canonical[labels[arc]]
    )
