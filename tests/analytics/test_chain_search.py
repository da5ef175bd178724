import math
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.analytics.chains.arcs import Arcs
from clew.analytics.chains.search import (
    Costs,
    Route,
    best_paths,
    fewest_hops,
    integer_costs,
)
from clew.analytics.chains.space import REPEAT, ROUNDS, Space
from clew.analytics.chains.tree import strongest_tree
from clew.analytics.chains.walk import AGAINST, AGAINST_IN_ONE_WAY, MUTUAL, GoalWalk, arc_weights


def search(edges, start, goal, k=10, max_hops=5):
    """Edges are written `s-a 1` for both ways and `s>a 1` for one. Gives (names, cost) pairs."""
    facts = []
    for edge in edges.split(", "):
        (tail, way, head), cost = edge.split()
        facts += [(tail, head, float(cost))] + [(head, tail, float(cost))] * (way == "-")
    names = sorted({name for fact in facts for name in fact[:2]} | {start, goal})
    tails, heads = (np.array([names.index(fact[end]) for fact in facts]) for end in (0, 1))
    prices = np.array([fact[2] for fact in facts])
    arcs = Arcs.of(len(names), tails, heads, directed=True, weights=-prices)
    route = Route([names.index(start)], [names.index(goal)], max_hops)
    found = best_paths(arcs, Costs.of_arcs(arcs, prices[arcs.along]), route, k)
    assert not found.truncated
    return [("".join(names[v] for v in path.vertices), path.cost) for path in found.paths]


def test_k1_no_chain_comes_twice():
    found = search("s-a 1, s-b 2, a-b 1, a-t 3, b-t 1", "s", "t")
    assert found == [("sabt", 3), ("sbt", 3), ("sat", 4), ("sbat", 6)]


def test_k2_parallel_edges_are_not_added():
    found = search("s>a 1, s>b 2, a>m 1, b>m 1, m>t 2, m>t 7", "s", "t")
    assert found == [("samt", 4), ("sbmt", 5)]


def test_k3_cycle_through_the_start():
    assert search("s>x 1, x>s 1, s>m 2, m>t 2, s>t 9", "s", "t") == [("smt", 4), ("st", 9)]


def test_k4_edges_that_cost_nothing():
    assert search("s-a 0, a-t 5", "s", "t") == [("sat", 5)]
    assert search("s-a 0, a-t 5", "t", "s") == [("tas", 5)]


def test_k5_trivial_and_impossible():
    assert search("s>t 1, t>s 1", "s", "s") == [("s", 0)]
    assert search("s>t 1, t>s 1", "s", "z") == []


def random_graph(seed, size, directed):
    rng = np.random.default_rng(seed)
    joined = (rng.random((size, size)) < rng.uniform(0.15, 0.6)) & ~np.eye(size, dtype=bool)
    tails, heads = np.nonzero(joined)
    return rng, tails, heads, Arcs.of(size, tails, heads, directed=directed)


def cost_table(arcs, costs):
    offsets, heads = arcs.outgoing.offsets, arcs.outgoing.heads.tolist()
    return {
        (tail, heads[arc]): costs.leave[tail] + costs.arcs[arc] + costs.enter[heads[arc]]
        for tail in range(arcs.size)
        for arc in range(offsets[tail], offsets[tail + 1])
    }


def brute_force(arcs, costs, route):
    table = cost_table(arcs, costs)
    wanted = {vertex for group in route.via for vertex in group}
    inner = [
        v
        for v in range(arcs.size)
        if v not in (*route.starts, *route.goals) and (v in wanted or not route.closed[v])
    ]
    lengths = [route.max_hops - 1] if route.exact else range(route.max_hops)
    paths = [
        (start, *middle, goal)
        for start in route.starts
        for goal in route.goals
        for length in lengths
        for middle in permutations(inner, length)
    ]
    ranked = sorted(
        (sum(table[step] for step in pairwise(path)), path)
        for path in paths
        if all(step in table for step in pairwise(path))
        and all(set(group) & set(path) for group in route.via)
    )
    return [path for _, path in ranked]


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    directed=st.booleans(),
    exact=st.booleans(),
    max_hops=st.integers(1, 6),
    vias=st.integers(0, 2),
    ends=st.integers(1, 2),
    k=st.integers(1, 40),
)
def test_search_equals_brute_force(seed, directed, exact, max_hops, vias, ends, k):
    rng, _, _, arcs = random_graph(seed, 8, directed)
    # Few different costs, so that the order of ties is tested too.
    sizes = (len(arcs.along), arcs.size, arcs.size)
    costs = Costs(
        *(
            integer_costs(rng.integers(least, 3, n))
            for least, n in zip((0, -1, 0), sizes, strict=True)
        )
    )
    order = rng.permutation(arcs.size).tolist()
    via = [rng.choice(arcs.size, ends, replace=False).tolist() for _ in range(vias)]
    closed = rng.random(arcs.size) < 0.15
    route = Route(order[:ends], order[-ends:], max_hops, exact, via, closed)
    found = best_paths(arcs, costs, route, k)
    assert [path.vertices for path in found.paths] == brute_force(arcs, costs, route)[:k]
    assert not found.truncated


@given(seed=st.integers(0, 10**6), directed=st.booleans())
def test_diverse_paths_are_the_greedy_choice(seed, directed):
    rng, _, _, arcs = random_graph(seed, 8, directed)
    costs = Costs.of_arcs(arcs, rng.random(len(arcs.along)))
    route = Route([0], [7], 4, closed=np.zeros(8, bool))
    expected, used = [], set()
    for path in brute_force(arcs, costs, route):
        if used.isdisjoint(path[1:-1]):
            expected.append(path)
            used.update(path[1:-1])
    assert [path.vertices for path in Space(arcs, [costs]).diverse(route, 4).paths] == expected[:4]
    shortest = min(
        map(len, brute_force(arcs, costs, Route([0], [7], 7, closed=route.closed))), default=0
    )
    assert fewest_hops(arcs, route) == (shortest - 1 if shortest else None)


@given(seed=st.integers(0, 10**6), directed=st.booleans(), k=st.integers(1, 2 * ROUNDS))
def test_varied_paths_pay_for_each_vertex_that_a_better_one_has(seed, directed, k):
    rng, _, _, arcs = random_graph(seed, 7, directed)
    costs = Costs.of_arcs(arcs, rng.random(len(arcs.along)))
    route, table = Route([0], [6], 5, closed=np.zeros(7, bool)), cost_table(arcs, costs)
    left, expected = brute_force(arcs, costs, route), []

    def cost(path):
        repeats = sum(v in earlier for earlier, _ in expected[:ROUNDS] for v in path[1:-1])
        return sum(table[step] for step in pairwise(path)) / 2**20 - repeats * math.log(REPEAT)

    while left and len(expected) < k:
        left.remove(best := min(left, key=cost))
        expected.append((best, pytest.approx(cost(best), abs=1e-4)))
    found = Space(arcs, [costs]).varied(route, k)
    assert [(path.vertices, path.cost) for path in found.paths] == expected


def test_a_search_that_runs_out_of_budget_says_so():
    # The only way to 1 is a dead end off 2, which the bound table cannot see.
    pairs = [*combinations([0, *range(2, 12)], 2), (1, 2)]
    arcs = Arcs.of(12, *np.array(pairs).T, directed=False)
    costs = Costs.of_arcs(arcs, np.ones(len(arcs.along)))
    assert best_paths(arcs, costs, Route([0], [11], 9, via=[[1]]), 5, budget=50) == ([], True)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_walk_strengths_are_the_readers_chances(seed, directed):
    rng, tails, heads, arcs = random_graph(seed, 8, directed)
    weights, relevances = rng.uniform(0.1, 2, len(tails)), rng.uniform(0.1, 2, (8, 8))
    dense = np.zeros((8, 8))
    dense[tails, heads] = weights
    dense = dense if directed else dense + AGAINST * dense.T
    of_arcs = arc_weights(weights, arcs.along, arcs.against)
    walk = GoalWalk(arcs, of_arcs, weights, np.zeros(8, bool), lambda goals: relevances[goals[0]])

    def chances(goal):
        drawn = dense * relevances[goal]
        return drawn / np.maximum(drawn.sum(axis=1, keepdims=True), 1e-30)

    expected = chances(7) if directed else np.sqrt(chances(7) * chances(0).T)
    route = Route([0], [7], 7)
    (space,) = walk.spaces(route)
    for path in space.best(route, 20).paths:
        strengths = [math.exp(-cost) for cost in path.hop_costs]
        assert strengths == pytest.approx(
            [expected[step] for step in pairwise(path.vertices)], 1e-4
        )


@pytest.mark.parametrize("seed", range(5))
def test_a_chain_that_runs_one_way_has_the_chances_of_the_likelier_reader(seed):
    rng, tails, heads, arcs = random_graph(seed, 7, directed=False)
    weights, relevances = rng.uniform(0.1, 2, len(tails)), rng.uniform(0.1, 2, (7, 7))
    dense = np.zeros((7, 7))
    dense[tails, heads] = weights
    dense = (dense + AGAINST_IN_ONE_WAY * dense.T) * np.where(dense * dense.T > 0, MUTUAL, 1)
    of_arcs = arc_weights(weights, arcs.along, arcs.against, one_way=True)
    walk = GoalWalk(arcs, of_arcs, weights, np.zeros(7, bool), lambda to: relevances[to[0]], True)

    def chance(path):
        drawn = dense * relevances[path[-1]]
        return math.prod(drawn[a, b] / drawn[a].sum() for a, b in pairwise(path))

    route = Route([0], [6], 4, closed=np.zeros(7, bool))
    (space,) = walk.spaces(route)
    paths = brute_force(arcs, space.costs[0], route)
    expected = sorted((max(chance(path), chance(path[::-1])) for path in paths), reverse=True)
    scores = [math.exp(-path.cost) for path in space.best(route, 8).paths]
    assert scores == pytest.approx(expected[:8], 1e-4)


def least_steiner_cost(size, table, topics):
    from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

    dense = np.zeros((size, size))
    for step, cost in table.items():
        dense[step] = cost
    others = [v for v in range(size) if v not in topics]
    subsets = [
        [*topics, *extra] for n in range(len(others) + 1) for extra in combinations(others, n)
    ]
    parts = [dense[np.ix_(subset, subset)] for subset in subsets]
    whole_parts = [part for part in parts if connected_components(part)[0] == 1]
    return min((minimum_spanning_tree(part).sum() for part in whole_parts), default=None)


def test_trees_join_all_topics_and_are_nearly_the_best():
    ratios = []
    for seed in range(25):
        rng, _, _, arcs = random_graph(seed, 9, directed=False)
        prices = rng.uniform(1, 5, (9, 9))
        tails = np.repeat(np.arange(9), np.diff(arcs.outgoing.offsets))
        costs = Costs.of_arcs(arcs, (prices + prices.T)[tails, arcs.outgoing.heads])

        def connect(starts, goals, held, k, arcs=arcs, costs=costs):
            closed = np.isin(np.arange(9), list(held))
            return best_paths(arcs, costs, Route(starts, goals, 8, closed=closed), k)

        paths = strongest_tree([(0,), (1,), (2,), (3,)], connect, directed=False).paths
        table = cost_table(arcs, costs)
        least = least_steiner_cost(9, table, [0, 1, 2, 3])
        assert bool(paths) == (least is not None)
        if paths:
            steps = [step for path in paths for step in pairwise(path.vertices)]
            vertices = {vertex for step in steps for vertex in step}
            assert vertices >= {0, 1, 2, 3}
            assert len(steps) == len(vertices) - 1
            ratios.append(sum(table[step] for step in steps) / least)
    assert min(ratios) >= 1 - 1e-9
    assert np.mean(ratios) < 1.01


@pytest.mark.parametrize("directed", [True, False])
def test_a_cut_keeps_true_scores_and_nearly_always_the_best_chain(directed, monkeypatch):
    rng, size = np.random.default_rng(0), 3000
    tails, heads = rng.integers(size, size=30_000), (size * rng.random(30_000) ** 3).astype(int)
    weights = rng.uniform(0.1, 2, len(tails)).astype(np.float32)
    arcs = Arcs.of(size, tails, heads, directed=directed, weights=weights, chosen=tails != heads)
    of_arcs = arc_weights(weights, arcs.along, arcs.against)

    def relevance(goals):
        return np.random.default_rng(goals[0]).uniform(0.5, 2, size)

    walk = GoalWalk(arcs, of_arcs, weights, np.zeros(size, bool), relevance)
    monkeypatch.setattr("clew.analytics.chains.cut.CUT_FROM", 0)
    monkeypatch.setattr("clew.analytics.chains.cut.SECOND", 100)
    agreed = 0
    for start, goal in rng.choice(size, (30, 2), replace=False).tolist():
        route = Route([start], [goal], 4)
        cut, everything = walk.spaces(route)
        assert cut.arcs.size < size / 2
        found, exact = cut.best(route, 1), everything.best(route, 50)
        assert found.truncated
        costs = {path.vertices: path.cost for path in exact.paths}
        assert all(path.cost == pytest.approx(costs[path.vertices]) for path in found.paths)
        agreed += [p.vertices for p in found.paths] == list(costs)[:1]
    assert agreed >= 28
