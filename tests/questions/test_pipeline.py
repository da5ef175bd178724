"""What the one pipeline does for every chain method."""

import json
from itertools import pairwise

import pytest

import clew
from clew.api.graph import CHAIN_METHODS

MIDDLES = ("Birch", "Cedar")
SENTENCES = [f"{end} met {middle}." for end in ("Alder", "Oak") for middle in MIDDLES]
PAGES = {
    "Alder": "Alder grows by [[Birch]] and [[Cedar]]. " * 9,
    "Birch": "Birch stands between Alder and [[Oak]]. " * 9,
    "Cedar": "Cedar shades Alder and [[Oak]]. " * 9,
    "Oak": "Oak outlives Birch and Cedar. " * 9,
    "Fern": "Ferns have no flowers.",
}


@pytest.fixture(params=CHAIN_METHODS)
def ask(request, graph, load_pages, tmp_path):
    """Ask with one method, of a source in which two chains of two hops join Alder and Oak."""
    if request.param == "spc":
        rows = [json.dumps({"text": text}) for text in [*SENTENCES, "Ferns have no flowers."]]
        (tmp_path / "w.jsonl").write_text("\n".join(rows))
        (tmp_path / "terms.csv").write_text("\n".join(["name", "Alder", "Oak", *MIDDLES]))
        graph.load_text(tmp_path / "w.jsonl", terms=tmp_path / "terms.csv")
    else:
        load_pages(PAGES)
    fixed = {"method": request.param, "directed": True}
    return lambda *topics, **options: graph.chains(*topics, **fixed, **options)


def routes(answer):
    return [chain.names for chain in answer.chains]


def test_it_searches_again_when_a_fact_is_gone(ask, run):
    [(_, first, _)] = routes(ask("Alder", "Oak", k=1, hops=2))
    # While a source is being updated its index is not pulled, so only the live check can tell.
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ()-[r:LINKS_TO|MENTIONS]->({name: $name}) DELETE r", name=first)
    answer = ask("Alder", "Oak", k=1, hops=2)
    (other,) = set(MIDDLES) - {first}
    assert (routes(answer), answer.stale) == ([["Alder", other, "Oak"]], True)
    hops = answer.chains[0].hops
    assert [(hop.start, hop.end) for hop in hops] == list(pairwise(["Alder", other, "Oak"]))


def test_it_says_so_when_all_facts_are_gone(ask, run):
    assert ask("Alder", "Oak").chains
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ()-[r:LINKS_TO|MENTIONS]->() DELETE r")
    answer = ask("Alder", "Oak")
    assert not answer.chains
    assert "since been removed" in answer.reason


@pytest.fixture
def load_edges(graph, tmp_path):
    def load(name, edges):
        (tmp_path / f"{name}.csv").write_text("\n".join(["source,target", *map(",".join, edges)]))
        graph.load_network(tmp_path / f"{name}.csv", align=False)

    return load


def test_chains_that_hold_outlast_the_last_search(graph, load_edges, run):
    others = [f"x{number}" for number in range(40)]
    load_edges("n", ["ab", *((end, other) for end in "ab" for other in others)])
    graph.find("a")
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ({key: 'n:a'})-[r]->(other) WHERE other.key <> 'n:b' DELETE r")
    answer = graph.chains("a", "b", k=2, method="shortest")
    assert (routes(answer), answer.truncated) == ([["a", "b"]], True)


@pytest.mark.parametrize("topics", ["ad", "ac", "bd", "bdq"])
def test_a_same_as_that_is_gone_gives_the_answer_of_a_fresh_index(graph, load_edges, run, topics):
    load_edges("n", ["ap", "pb", "pq", "aq", "qr"])
    load_edges("m", ["cd", "cs", "sd", "st"])
    graph.mark_same("r", "t")
    fresh = graph.chains(*topics, max_hops=8)
    graph.mark_same("a", "c")
    assert graph.chains(*topics, max_hops=8).chains != fresh.chains
    run("MATCH (s:Source) SET s.state = 'updating'")
    run("MATCH ({key: 'n:a'})-[r:SAME_AS]-() DELETE r")
    stale = graph.chains(*topics, max_hops=8)
    assert sorted(routes(stale)) == sorted(routes(fresh)) != []


def test_via_and_avoid_mean_the_same(ask):
    for middle, other in (MIDDLES, MIDDLES[::-1]):
        assert routes(ask("Alder", "Oak", hops=2, via=middle)) == [["Alder", middle, "Oak"]]
        assert routes(ask("Alder", "Oak", hops=2, avoid=other)) == [["Alder", middle, "Oak"]]
    assert routes(ask("Alder", "Oak", hops=2, via="Oak")) == routes(ask("Alder", "Oak", hops=2))
    for options in ({"avoid": "Oak"}, {"avoid": "Birch", "via": "birch"}):
        with pytest.raises(clew.InputError, match="both avoided and part of the chain"):
            ask("Alder", "Oak", **options)


def test_one_concept_is_its_own_chain(ask):
    assert (
        routes(ask("Alder", "alder")) == routes(ask("Alder", "alder", via="Alder")) == [["Alder"]]
    )
    assert routes(ask("Alder", "alder", via="Birch")) == routes(ask("Alder", "alder", hops=1)) == []
