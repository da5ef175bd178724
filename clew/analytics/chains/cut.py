"""The part of a graph to search. In a large one, that is where a reader is likeliest to go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clew.analytics.arrays import Array
from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.kernels import spread, weighted_sums
from clew.analytics.chains.search import Route
from clew.analytics.matrices import top_k

CUT_FROM = 2_000_000
"""A graph with more arcs than this is large."""
FIRST, SECOND, SHARED = 200, 1_000, 400
"""How many vertices to keep: one hop from an end, two hops from it, and near both ends."""


class Subgraph(NamedTuple):
    """Some of a graph's vertices, in rising order, with the arcs between them."""

    vertices: Array
    arcs: Arcs
    weights: Array
    is_cut: bool
    """Whether a chain may run outside it."""


def part_for(
    arcs: Arcs, weights: Array, route: Route, to_goal: Array, to_start: Array
) -> Subgraph | None:
    """Where to search first, unless that is the whole graph.

    `to_goal` and `to_start` are the vertices' relevance to either end.
    """
    if route.max_hops <= 2:
        after, before = (
            arcs.outgoing.neighbours(route.starts),
            arcs.incoming.neighbours(route.goals),
        )
        vertices = np.union1d(np.intersect1d(after, before), [*route.starts, *route.goals])
    elif len(weights) > CUT_FROM:
        vertices = _promising(arcs, weights, route, to_goal, to_start)
    else:
        return None
    among, chosen = arcs.among(vertices)
    return Subgraph(vertices, among, weights[chosen], is_cut=route.max_hops > 2)


def _promising(arcs: Arcs, weights: Array, route: Route, to_goal: Array, to_start: Array) -> Array:
    """Where a reader from either end is likeliest to be within two hops, and where they meet."""
    ends = [route.starts, route.goals, *route.via]
    kept = [np.array(end) for end in ends]
    if route.closed is not None:
        to_goal, to_start = (np.where(route.closed, np.float32(0), a) for a in (to_goal, to_start))
    reaches = [_reach(arcs, weights, route.starts, to_goal, kept)]
    reaches += [_reach(arcs, weights, group, to_goal, kept) for group in route.via]
    if arcs.directed:
        reaches += [_reach_back(arcs, group, kept) for group in ends[1:]]
    else:
        reaches.append(_reach(arcs, weights, route.goals, to_start, kept))
    for index, reach in enumerate(reaches):
        kept += [top_k(reach * other, SHARED) for other in reaches[:index]]
    return np.unique(np.concatenate(kept))


def _reach(
    arcs: Arcs, weights: Array, seeds: Sequence[int], relevance: Array, kept: list[Array]
) -> Array:
    """The chance of each vertex to be visited within two hops. Adds the likeliest to `kept`."""
    offsets, heads = arcs.outgoing.offsets, arcs.outgoing.heads
    received = np.zeros(arcs.size, np.float32)
    vertices, amounts = np.array(seeds), np.ones(len(seeds), np.float32)
    for count in (FIRST, SECOND):
        totals = weighted_sums(offsets, heads, weights, vertices, relevance)
        shares = amounts / np.where(totals > 0, totals, 1)
        spread(offsets, heads, weights, vertices, shares, received)
        chances = received * relevance
        vertices = np.sort(top_k(chances, count))
        amounts = chances[vertices]
        kept.append(vertices)
    return chances


def _reach_back(arcs: Arcs, seeds: Sequence[int], kept: list[Array]) -> Array:
    """For each vertex, the chance that two hops at random lead from it to the seeds."""
    into, offsets = arcs.incoming, arcs.outgoing.offsets
    shares = 1 / np.maximum(np.diff(offsets), 1).astype(np.float32)
    received = np.zeros(arcs.size, np.float32)
    vertices, amounts = np.array(seeds), np.ones(len(seeds), np.float32)
    for count in (FIRST, SECOND):
        for vertex, amount in zip(vertices, amounts, strict=True):
            received[into.heads[into.offsets[vertex] : into.offsets[vertex + 1]]] += amount
        chances: Array = received * shares
        vertices = np.sort(top_k(chances, count))
        amounts = chances[vertices]
        kept.append(vertices)
    return chances
