"""What many paths agree on decides a chain's first and last hop.

Every chain has just two such hops, so this favours no length.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.kernels import GOAL, MARKED, START, with_end_costs
from clew.analytics.chains.search import Costs, Route, integer_costs
from clew.analytics.chains.space import Space

Agreement = Callable[[Array], Array]
"""How much of the paths between the two ends passes each of these vertices."""

LEAST_SHARE = 0.1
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
    roles = np.zeros(arcs.size, np.uint8)
    # If all neighbours of an end are analogies, so are all chains.
    if is_analogy is not None and not any(space.of(is_analogy)[side].all() for side in near):
        roles[space.of(is_analogy)] = MARKED
    roles[space.local([vertex for group in route.via for vertex in group])] = 0
    roles[starts], roles[goals] = START, GOAL
    out, border = arcs.outgoing, int(integer_costs(-np.log([ANALOGY]) / 2)[0])

    def with_ends(costs: Costs, agreement: Agreement) -> Costs:
        both = np.split(agreement(space.in_whole(np.concatenate(near))), [len(near[0])])
        first, last = (_costs(*side, roles) for side in zip(near, both, strict=True))
        added = with_end_costs(out.offsets, out.heads, costs.arcs, roles, first, last, border)
        return replace(costs, arcs=added)

    return replace(space, costs=list(map(with_ends, space.costs, agreements)))


def _costs(neighbours: Array, agreement: Array, roles: Array) -> Array:
    costs = np.zeros(len(roles), np.int64)
    # Most paths are analogies. They count as votes, but set no standard for the others.
    if best := agreement[roles[neighbours] != MARKED].max(initial=0):
        costs[neighbours] = integer_costs(-np.log((agreement / best).clip(LEAST_SHARE, 1)))
    return costs
