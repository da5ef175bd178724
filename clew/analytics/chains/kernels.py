"""The compiled loops of the chain search. Costs are integers, so that ties are exact."""

import numpy as np

from clew.analytics.arrays import Array
from clew.compiled import fastmath_kernel, kernel

IMPASSABLE = 1 << 55
"""A cost that no chain pays. A few of them can be added without overflow."""
LEAST_AMOUNT = 1e-30
"""Weights stay above this, since 0 means that a vertex was not reached."""


@kernel
def hop_counts(offsets: Array, heads: Array, seeds: Array, enter: Array, depth: int) -> Array:
    """Hops from the seeds, up to `depth`; `depth + 1` beyond. Closed vertices lead nowhere."""
    counts = np.full(len(offsets) - 1, depth + 1, np.int32)
    queue = np.empty(len(counts), np.int32)
    end = 0
    for seed in seeds:
        counts[seed] = 0
        queue[end] = seed
        end += 1
    index = 0
    while index < end and counts[queue[index]] < depth:
        vertex = queue[index]
        index += 1
        if counts[vertex] > 0 and enter[vertex] >= IMPASSABLE:
            continue
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            head = heads[arc]
            if counts[head] > depth:
                counts[head] = counts[vertex] + 1
                queue[end] = head
                end += 1
    return counts


@kernel
def fill_bounds(
    bounds: Array,
    offsets: Array,
    heads: Array,
    costs: Array,
    leave: Array,
    enter: Array,
    marks: Array,
    from_start: Array,
    to_goal: Array,
    exact: bool,
) -> None:
    """Fill `bounds[h, seen, v]`: the least cost of entering v and reaching a goal in h more hops.

    `seen` holds a bit for each required concept passed before v. Unless `exact`, fewer hops do.
    Only vertices that can lie on a chain are visited; the others stay impassable.
    """
    layers, states, size = bounds.shape
    for left in range(layers):
        for vertex in range(size):
            is_near = from_start[vertex] + left <= layers and to_goal[vertex] <= left
            if not is_near or enter[vertex] >= IMPASSABLE:
                continue
            for seen in range(states):
                now_seen = seen | marks[vertex]
                if to_goal[vertex] == 0:
                    if now_seen == states - 1 and (left == 0 or not exact):
                        bounds[left, seen, vertex] = enter[vertex]
                    continue
                ahead = bounds[left - 1, now_seen]
                least = IMPASSABLE
                for arc in range(offsets[vertex], offsets[vertex + 1]):
                    least = min(least, costs[arc] + ahead[heads[arc]])
                if least < IMPASSABLE // 2:
                    bounds[left, seen, vertex] = enter[vertex] + leave[vertex] + least


@kernel
def next_arc(
    offsets: Array,
    heads: Array,
    costs: Array,
    ahead: Array,
    path: Array,
    concepts: Array,
    previous: int,
) -> int:
    """The most promising arc off the path's end that comes after `previous`, or -1.

    Arcs are ordered by cost plus bound, then by head. `concepts` is as in `best_paths`, or empty.
    """
    vertex = path[-1]
    floor = -IMPASSABLE if previous < 0 else costs[previous] + ahead[heads[previous]]
    best, least = np.int64(-1), IMPASSABLE // 2
    for arc in range(offsets[vertex], offsets[vertex + 1]):
        total = costs[arc] + ahead[heads[arc]]
        if total < least and (total > floor or (total == floor and np.int64(arc) > previous)):
            is_repeat = False
            for visited in path:
                is_repeat |= visited == heads[arc]
                is_repeat |= len(concepts) > 0 and concepts[visited] == concepts[heads[arc]]
            if not is_repeat:
                best, least = np.int64(arc), total
    return int(best)


@fastmath_kernel
def weighted_sums(
    offsets: Array, heads: Array, weights: Array, vertices: Array, values: Array
) -> Array:
    """For each of the vertices, the sum over its arcs of the weight times the head's value."""
    sums = np.empty(len(vertices), np.float32)
    for index, vertex in enumerate(vertices):
        total = np.float32(0)
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            total += weights[arc] * values[heads[arc]]
        sums[index] = total
    return sums


@kernel
def spread(
    offsets: Array, heads: Array, weights: Array, vertices: Array, amounts: Array, received: Array
) -> None:
    """Each of the vertices passes its amount, times the weight, along each of its arcs."""
    for index, vertex in enumerate(vertices):
        amount = amounts[index]
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            received[heads[arc]] += weights[arc] * amount


@kernel
def arcs_among(offsets: Array, heads: Array, vertices: Array, is_member: Array) -> Array:
    """The arcs that join two of the vertices, in order."""
    room = 0
    for vertex in vertices:
        room += min(int(np.int64(offsets[vertex + 1] - offsets[vertex])), len(vertices))
    arcs = np.empty(room + 1, np.int64)
    count = 0
    for vertex in vertices:
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            arcs[count] = arc
            count += is_member[heads[arc]]
    return arcs[:count]


@kernel
def take_step(
    offsets: Array,
    heads: Array,
    weights: Array,
    labels: Array | None,
    is_taken: Array | None,
    vertices: Array,
    amounts: Array,
    passing: Array | None,
    blocked: Array,
    scratch: Array,
) -> tuple[Array, Array]:
    """Like `spread`, but it lists the vertices reached and what each passes on of its amount.

    If arcs have `labels`, `is_taken` chooses among those. `scratch` is zero before and after, so
    that the time does not grow with the graph.
    """
    room = 0
    for vertex in vertices:
        room += int(np.int64(offsets[vertex + 1] - offsets[vertex]))
    reached, count = np.empty(min(room, len(scratch)) + 1, np.int64), 0
    for index, vertex in enumerate(vertices):
        amount = amounts[index]
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            if labels is None or is_taken is None or is_taken[labels[arc]]:
                head = heads[arc]
                reached[count] = head
                count += scratch[head] == 0
                scratch[head] += max(weights[arc] * amount, np.float32(LEAST_AMOUNT))
    for vertex in blocked:
        scratch[vertex] = 0
    received, kept = np.empty(count, np.float32), 0
    for index in range(count):
        vertex = reached[index]
        reached[kept], received[kept] = vertex, scratch[vertex]
        if passing is not None:
            received[kept] *= passing[vertex]
        kept += received[kept] > 0
        scratch[vertex] = 0
    return reached[:kept], received[:kept]


@fastmath_kernel
def labelled_sums(
    offsets: Array,
    heads: Array,
    weights: Array,
    labels: Array,
    is_taken: Array,
    vertices: Array,
    values: Array,
) -> Array:
    """`weighted_sums` over the arcs whose labels are taken."""
    sums = np.zeros(len(vertices), np.float32)
    for index, vertex in enumerate(vertices):
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            if is_taken[labels[arc]]:
                sums[index] += weights[arc] * values[heads[arc]]
    return sums
