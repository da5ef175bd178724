"""Groups and brokers, against planted ones and against networkx."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from clew.analytics.communities import communities
from clew.analytics.overview import GroupedGraph

SIZE = 25


def matrix(graph):
    return nx.to_scipy_sparse_array(graph, sorted(graph), dtype=float, format="csr")


def grouped(graph):
    return GroupedGraph(matrix(graph), np.array([graph.degree[v] + 1.0 for v in sorted(graph)]))


def planted(seed, stray=0.002):
    """Four groups with a few stray edges, and three vertices that each join two of them."""
    graph = nx.planted_partition_graph(4, SIZE, 0.45, stray, seed=seed)
    random, brokers = np.random.default_rng(seed), {}
    for sides in ((0, 1), (1, 2), (2, 3)):
        brokers[vertex := len(graph)] = set(sides)
        for side in sides:
            contacts = side * SIZE + random.choice(SIZE, 5, replace=False)
            graph.add_edges_from((vertex, other) for other in contacts.tolist())
    return graph, brokers


@pytest.mark.parametrize(
    "graph",
    [nx.karate_club_graph(), nx.les_miserables_graph(), nx.barabasi_albert_graph(400, 2, seed=1)],
)
def test_groups_are_as_modular_as_those_of_networkx(graph):
    found, names = communities(matrix(graph)), np.array(sorted(graph))
    ours = [set(names[found == group].tolist()) for group in set(found)]
    theirs = nx.community.louvain_communities(graph, seed=0)
    assert nx.community.modularity(graph, ours) > nx.community.modularity(graph, theirs) - 0.02
    assert (found == communities(matrix(graph))).all()


@pytest.mark.parametrize("seed", range(5))
def test_planted_groups_and_their_brokers_are_found(seed):
    graph, brokers = planted(seed)
    found = grouped(graph)
    planted_group = [{vertex // SIZE for vertex in group.leading} for group in found.groups]
    assert sorted(map(sorted, planted_group)) == [[0], [1], [2], [3]]
    best = {v: planted_group[g] | planted_group[h] for v, (g, h) in found.brokers(3)}
    assert best == brokers


@pytest.mark.parametrize("seed", range(5))
def test_the_best_brokers_have_the_highest_betweenness(seed):
    graph, _ = planted(seed, stray=0)
    betweenness = nx.betweenness_centrality(graph)
    highest = sorted(graph, key=betweenness.get)[-3:]
    assert {bridge.vertex for bridge in grouped(graph).brokers(3)} == set(highest)


@pytest.mark.parametrize("seed", range(5))
def test_a_hub_of_one_group_or_of_all_is_no_better_broker(seed):
    graph, brokers = planted(seed)
    own_hub, hub = len(graph), len(graph) + 1
    graph.add_edges_from((own_hub, other) for other in range(SIZE))
    graph.add_edges_from((hub, other) for other in range(0, 4 * SIZE, 2))
    found = [bridge.vertex for bridge in grouped(graph).brokers(50)]
    assert (set(found[:3]), own_hub in found) == (set(brokers), False)


def test_the_ends_of_a_single_bridge_are_its_brokers():
    assert {bridge.vertex for bridge in grouped(nx.barbell_graph(8, 0)).brokers(8)} == {7, 8}


def test_pairs_are_connected_but_no_neighbours_and_lie_in_different_groups():
    graph, _ = planted(0)
    pairs = grouped(graph).distant_pairs(5)
    assert len({vertex for a, b, _ in pairs for vertex in (a, b)}) == 10
    for a, b, _ in pairs:
        assert 2 <= nx.shortest_path_length(graph, a, b) <= 4
        assert a // SIZE != b // SIZE


def test_groups_that_are_apart_have_no_broker_and_their_own_pairs():
    found = grouped(nx.disjoint_union(nx.star_graph(4), nx.Graph(combinations(range(4), 2))))
    assert ([group.size for group in found.groups], found.brokers(5)) == ([4, 5], [])
    assert [(a, b) for a, b, _ in found.distant_pairs(5)] == [(1, 2)]
