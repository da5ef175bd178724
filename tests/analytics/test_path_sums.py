"""Sums and counts of paths in small typed graphs, against listing every path."""

import math
from collections import Counter, defaultdict
from itertools import pairwise, permutations, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clew.analytics.chains import patterns
from clew.analytics.chains.arcs import Adjacency, Arcs
from clew.analytics.chains.degrees import DAMPING, degree_weights, summed_weights
from clew.analytics.chains.patterns import Patterns
from clew.analytics.chains.percentile import LEAST_PAIRS, percentile
from clew.analytics.chains.search import Route
from clew.analytics.chains.sums import HOP, Amounts, WeightedGraph
from clew.analytics.chains.typed_arcs import TypedArcs
from clew.analytics.metagraph import AGAINST, ALONG, Step
from clew.analytics.structure import Coded

SIZE = 7
SEEDS = st.integers(0, 10**6)


class Random:
    """It has parallel edges, and edges that are stored both ways."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.types = rng.integers(2, size=SIZE)
        self.tails = rng.integers(SIZE, size=rng.integers(1, 25))
        self.heads = (self.tails + rng.integers(1, SIZE, size=len(self.tails))) % SIZE
        self.relations = rng.integers(2, size=len(self.tails))
        self.weights = rng.uniform(0.1, 1, len(self.tails)).astype(np.float32)
        self.dense = np.zeros((SIZE, SIZE))
        np.add.at(self.dense, (self.tails, self.heads), self.weights)
        self.dense += self.dense.T

    def weighted(self, passing):
        arcs = Arcs.of(SIZE, self.tails, self.heads, directed=False)
        weights = summed_weights(SIZE, self.tails, self.heads, self.weights, directed=False)
        return WeightedGraph(arcs.outgoing, weights, passing.astype(np.float32))

    def typed(self):
        names = Coded(self.types, ["A", "B"]), Coded(self.relations, ["r", "s"])
        chosen = np.ones(len(self.tails), bool)
        return TypedArcs.of(*names, self.tails, self.heads, self.weights, chosen, np.arange(SIZE))

    def paths_by_meta_path(self, route, hops, directed):
        steps = defaultdict(set)
        for tail, relation, head in zip(self.tails, self.relations, self.heads, strict=True):
            step = Step(self.types[tail], relation, self.types[head], ALONG)
            steps[tail, head].add(step if directed else step.undirected())
            if not directed:
                steps[head, tail].add(step.reversed().undirected())
        wanted = {vertex for group in route.via for vertex in group}
        inner = [
            v
            for v in range(SIZE)
            if v not in (*route.starts, *route.goals) and (v in wanted or not route.closed[v])
        ]
        found = defaultdict(list)
        for start, middle, goal in product(
            route.starts, permutations(inner, hops - 1), route.goals
        ):
            path = (start, *middle, goal)
            if all(set(group) & set(path) for group in route.via):
                for meta_path in product(*(steps[step] for step in pairwise(path))):
                    found[meta_path].append(path)
        return found


@given(SEEDS)
def test_a_degree_counts_one_relation_to_one_type(seed):
    graph = Random(seed)
    facts = SimpleNamespace(tails=graph.tails, relations=graph.relations)
    structure = SimpleNamespace(facts=facts, heads_within=lambda: graph.heads)
    edges = list(zip(graph.tails, graph.relations, graph.heads, strict=True))

    def degree(vertex, like):
        kind = (graph.types[like[0]], like[1], graph.types[like[2]])
        return sum(
            vertex in (a, b)
            for a, r, b in edges
            if (*graph.types[[a]], r, *graph.types[[b]]) == kind
        )

    expected = [(degree(edge[0], edge) * degree(edge[2], edge)) ** -DAMPING for edge in edges]
    found = degree_weights(structure, graph.types, np.ones(len(edges)))
    assert found == pytest.approx(expected, 1e-5)


@given(SEEDS, st.integers(1, 2))
def test_missing_links_sum_every_path_of_up_to_four_hops(seed, seed_count):
    graph = Random(seed)
    passing, seeds = graph.rng.choice([0, 0.5, 1, 1], SIZE), list(range(seed_count))
    expected = np.zeros(SIZE)
    for start, hops in product(seeds, (2, 3, 4)):
        for rest in permutations(range(seed_count, SIZE), hops):
            weight = math.prod(graph.dense[step] for step in pairwise((start, *rest)))
            expected[rest[-1]] += HOP ** (hops - 2) * weight * passing[list(rest[:-1])].prod()
    expected[graph.dense[seeds].any(axis=0)] = 0
    found = graph.weighted(passing).missing_links(seeds)
    assert found == pytest.approx(expected, 1e-4)
    assert np.array_equal(found > 0, expected > 0)


@given(SEEDS)
def test_agreement_is_the_product_of_the_paths_from_either_end(seed):
    graph, inner = Random(seed), np.arange(2, SIZE)
    sums = np.zeros((2, SIZE))
    for end, hops in product((0, 1), (1, 2, 3)):
        for rest in permutations(inner, hops):
            sums[end, rest[-1]] += math.prod(graph.dense[s] for s in pairwise((end, *rest)))
    found = graph.weighted(np.ones(SIZE)).agreement([0], [1], inner)
    assert found == pytest.approx(sums.prod(axis=0)[inner], rel=1e-4, abs=1e-5)


@given(SEEDS, st.booleans(), st.integers(1, 5), st.integers(0, 1), st.integers(1, 2))
def test_patterns_count_every_path_and_a_meta_path_finds_just_its_own(
    seed, directed, hops, vias, ends
):
    graph = Random(seed)
    order = graph.rng.permutation(SIZE).tolist()
    via, closed = [[order[3]]] * vias, graph.rng.random(SIZE) < 0.15
    route = Route(order[:ends], order[-ends:], hops, True, via, closed)
    expected = graph.paths_by_meta_path(route, hops, directed)
    found = Patterns(graph.typed(), route, directed)
    counts = {meta_path: count.paths for meta_path, count in found.of_length(hops).items()}
    assert counts == {meta_path: len(paths) for meta_path, paths in expected.items()}
    for meta_path in sorted(expected)[:3]:
        assert found.count(meta_path).paths == len(expected[meta_path])
        listed = found.space(meta_path, weighted=True).best(route, 1_000).paths
        assert Counter(path.vertices for path in listed) == Counter(expected[meta_path])
    assert not found.truncated


@given(SEEDS)
def test_counts_are_the_same_where_little_is_known_of_the_way_to_the_goal(seed):
    graph, route = Random(seed), Route([0], [1], 4, closed=np.zeros(SIZE, bool))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(patterns, "_ARCS_FROM_GOAL", 3)
        counts = Patterns(graph.typed(), route, False).of_length(4)
    expected = graph.paths_by_meta_path(route, 4, directed=False)
    assert {key: count.paths for key, count in counts.items()} == {
        key: len(paths) for key, paths in expected.items()
    }


def ladder(rungs):
    """Each vertex is `broader` than the next, and the next is `narrower` than it."""
    upper, lower = np.arange(rungs), np.arange(1, rungs + 1)
    names = Coded(np.zeros(rungs + 1, int), ["A"]), Coded(np.repeat([0, 1], rungs), ["b", "n"])
    edges = np.append(upper, lower), np.append(lower, upper)
    weights, chosen = np.ones(2 * rungs, np.float32), np.ones(2 * rungs, bool)
    return TypedArcs.of(*names, *edges, weights, chosen, np.arange(rungs + 1))


def test_a_relation_and_its_inverse_make_one_pattern_and_either_can_be_asked_for():
    found = Patterns(ladder(12), Route([0], [2], 5), directed=False)
    assert [count.paths for count in found.of_length(2).values()] == [1]
    assert found.count((Step(0, 1, 0, AGAINST),) * 2).paths == 1
    assert found.count((Step(0, 1, 0, ALONG),) * 2).paths == 0


def test_a_count_that_runs_out_of_budget_says_so(monkeypatch):
    monkeypatch.setattr(patterns, "BUDGET", 3)
    found = Patterns(ladder(12), Route([0], [5], 5), directed=False)
    found.of_length(5)
    assert found.truncated


def test_a_budget_of_arcs_keeps_those_that_hold_the_most_for_each_arc():
    adjacency = Adjacency(np.cumsum([0, 100, 2, 2, 2]), np.zeros(106))
    amounts = Amounts(np.arange(4), np.array([9.0, 1, 3, 2]))
    assert amounts.within(adjacency, 4).vertices.tolist() == [2, 3]
    assert amounts.within(adjacency, 106).vertices.tolist() == [0, 1, 2, 3]
    assert Amounts.at([0]).within(adjacency, 4).vertices.tolist() == [0]


def test_a_percentile_counts_ties_half_and_needs_enough_pairs():
    others = np.array([1.0, 1, 2, 2, 2, 3, 3, 3, 3])
    assert percentile([(2, others)]) == 100 * (2 + 4 / 2) / 10
    assert percentile([(9, others[:4]), (9, others[4:])]) == 95
    assert percentile([(2, others[: LEAST_PAIRS - 1])]) is None
