"""What many paths agree on decides a chain's first and last hop.

Every chain has just two such hops, so this favours no length.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space
from clew.compiled import kernel

Agreement = Callable[[Array], Array]
"""How much of the paths between the two ends passes each of these vertices."""

LEAST_SHARE = 0.1
"""No hop is weakened further, or a long chain with a good start would beat every short one."""
ANALOGY = 1e-3
"""What a stretch of vertices with the type of an end leaves of a chain's strength."""


def with_agreement(
    space: Space, route: Route, agreements: Sequence[Agreement], is_analogy: Array | None = None
) -> Space:
    """A hop from an end keeps its vertex's share of the agreement of that end's best neighbour.

    There is an agreement for each of the space's costs.
    """
    arcs, starts, goals = space.arcs, space.local(route.starts), space.local(route.goals)
    sides = arcs.outgoing.neighbours(starts), arcs.incoming.neighbours(goals)
    near = [side[~np.isin(side, starts + goals)] for side in sides]
    is_marked = np.zeros(arcs.size, bool)
    # If all neighbours of an end are analogies, so are all chains.
    if is_analogy is not None and not any(space.of(is_analogy)[side].all() for side in near):
        is_marked |= space.of(is_analogy)
        is_marked[starts + goals + space.local(route.via_vertices)] = False
    offsets, heads = arcs.outgoing.offsets, arcs.outgoing.heads
    border = int(integer_costs(-np.log([ANALOGY]) / 2)[0]) if is_marked.any() else 0

    def with_ends(costs: Costs, agreement: Agreement) -> Costs:
        both = np.split(agreement(space.in_whole(np.concatenate(near))), [len(near[0])])
        first, last = (_costs(own, is_marked[side]) for own, side in zip(both, near, strict=True))
        added = (
            _with_border(offsets, heads, costs.arcs, is_marked, border)
            if border
            else costs.arcs.copy()
        )
        for start in starts:
            _add(offsets, heads, added, np.full_like(near[0], start), near[0], first)
        for goal in goals:
            _add(offsets, heads, added, near[1], np.full_like(near[1], goal), last)
        return replace(costs, arcs=added)

    return replace(space, costs=list(map(with_ends, space.costs, agreements)))


def _costs(agreement: Array, is_analogy: Array) -> Array:
    # Most paths are analogies. They count as votes, but set no standard for the others.
    best = agreement[~is_analogy].max(initial=0)
    shares = agreement / best if best else np.ones(len(agreement))
    return integer_costs(-np.log(shares.clip(LEAST_SHARE, 1)))


@kernel
def _with_border(
    offsets: Array, heads: Array, costs: Array, is_marked: Array, border: int
) -> Array:
    """The costs, with `border` more for an arc between a marked vertex and another."""
    added = np.empty_like(costs)
    for tail in range(len(offsets) - 1):
        own = is_marked[tail]
        for arc in range(offsets[tail], offsets[tail + 1]):
            added[arc] = costs[arc] + border * (own ^ is_marked[heads[arc]])
    return added


@kernel
def _add(
    offsets: Array, heads: Array, costs: Array, froms: Array, tos: Array, amounts: Array
) -> None:
    """Add an amount to the cost of the arc between each pair of vertices that has one."""
    for index, tail in enumerate(froms):
        # `np.searchsorted` is slow to compile and to load.
        arc, end = np.int64(offsets[tail]), np.int64(offsets[tail + 1])
        above = end
        while arc < above:
            middle = (arc + above) // 2
            arc, above = (middle + 1, above) if heads[middle] < tos[index] else (arc, middle)
        if arc < end and heads[arc] == tos[index]:
            costs[arc] += amounts[index]
