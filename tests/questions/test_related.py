"""`related`, from a dump through Neo4j to the list."""

import csv
import io

import pytest

from clew import InputError, UnknownTopicError
from clew.analytics import related


def wiki(links):
    """Pages from a dict of title to the titles that it links to."""
    return {
        title: " ".join(["A page.", *(f"[[{target}]]" for target in targets)])
        for title, targets in links.items()
    }


def names(found):
    return [concept.name for concept in found.concepts]


def visits(found):
    return {concept.name: concept.pagerank for concept in found.concepts}


@pytest.fixture
def line(load_pages):
    load_pages(wiki({"Ash": ["Birch"], "Birch": [], "Cedar": ["Ash"], "Dune": []}))


@pytest.fixture
def town(load_pages):
    """Every page links to the hub World, and Tea also to its neighbours."""
    places = {f"Place {letter}": ["World"] for letter in "ABCDEFGHIJKLMNOPQRST"}
    drinks = {
        "Tea": ["World", "Coffee", "Cocoa", "Category:Drinks"],
        "Coffee": ["World", "Cocoa", "Category:Drinks"],
        "Cocoa": ["World", "Tea"],
        "Juice": ["Category:Drinks"],
        "Stub": ["Tea"],
        "World": [],
        "Category:Drinks": [],
    }
    load_pages(wiki(places | drinks))


def test_plain_scores_are_pagerank_without_the_topic(graph, line):
    found = graph.related("ash", plain=True, directed=True)
    assert names(found) == ["Birch"]
    assert abs(found.concepts[0].score - 17 / 37) <= found.error_bound <= 1e-6
    both_ways = visits(graph.related("Ash", plain=True, damping=0.5))
    assert both_ways == pytest.approx({"Birch": 1 / 6, "Cedar": 1 / 6}, abs=1e-6)


def test_weights_by_order_or_by_name(graph, line):
    # Ash is the middle of the line, so it is visited alike from either end; Dune leads nowhere.
    wanted = 0.85 / 1.85 * 3 / (3 + 0.15)
    for weights in ([3, 1], [30.0, 10.0], {"Birch": 3}):
        found = graph.related("Birch", "Dune", weights=weights, plain=True)
        assert visits(found)["Ash"] == pytest.approx(wanted, abs=1e-6)


def test_an_empty_list_says_why(graph, line):
    assert graph.related("Dune").reason == "No other concept is reached from Dune."
    found = graph.related("Birch", directed=True)
    assert found.concepts == ()
    assert "direction" in found.reason


def test_a_source_without_links(graph, load_pages):
    load_pages(wiki({"Ash": [], "Birch": []}))
    assert graph.related("Ash").concepts == ()


def test_mistakes_are_refused(graph, line):
    with pytest.raises(UnknownTopicError, match="ghost"):
        graph.related("Ash", "ghost")
    for topics, options, message in [
        ([], {}, "number of topics"),
        ([["Ash"]], {}, "text of its own"),
        (["Ash"], {"weights": [0]}, "above 0"),
        (["Ash", "Birch"], {"weights": [2, -1]}, "weight of 'Birch'"),
        (["Ash"], {"weights": [float("nan")]}, "weight of 'Ash'"),
        (["Ash"], {"weights": ["2"]}, "weight of 'Ash'"),
        (["Ash"], {"weights": [1, 2]}, "one weight for each"),
        (["Ash"], {"weights": {"ghost": 1}}, "ghost"),
        (["Ash"], {"damping": 1}, "damping"),
        (["Ash"], {"k": 0}, "k must"),
        (["Ash"], {"types": "Planet"}, "no type 'Planet'"),
    ]:
        with pytest.raises(InputError, match=message):
            graph.related(*topics, **options)


def test_neither_the_hub_nor_the_leaf_tops_the_default_list(graph, town):
    assert names(graph.related("Tea", plain=True, k=1)) == ["World"]
    found = graph.related("Tea", k=4)
    assert set(names(found)[:2]) == {"Coffee", "Cocoa"}
    assert set(names(found)[2:]) == {"World", "Stub"}
    scores = [concept.score for concept in found.concepts]
    assert scores == sorted(scores, reverse=True)


def test_categories_count_only_when_asked_for(graph, town):
    assert not {"Drinks", "Juice"} & set(names(graph.related("Tea", k=100)))
    assert names(graph.related("Tea", types="category", directed=True)) == ["Drinks"]
    members = names(graph.related("Drinks", k=100, directed=True))
    assert {"Tea", "Coffee", "Juice"} <= set(members)


def test_a_list_page_gives_way(graph, load_pages):
    load_pages(wiki({"Tea": ["List of drinks", "Cup"], "List of drinks": [], "Cup": []}))
    assert names(graph.related("Tea")) == ["Cup", "List of drinks"]
    assert set(names(graph.related("List of drinks"))) == {"Tea", "Cup"}


def test_one_name_in_two_sources_starts_in_both(graph, line, load_pages):
    load_pages(wiki({"Ash": ["Fire"], "Fire": []}), name="other")
    found = graph.related("Ash", plain=True, directed=True)
    assert visits(found) == pytest.approx({"Birch": 17 / 74, "Fire": 17 / 74}, abs=1e-6)
    assert names(graph.related("Ash", sources="other")) == ["Fire"]


def test_a_link_made_in_cypher_shows_in_the_next_answer(graph, line, run):
    assert names(graph.related("Dune")) == []
    run("MATCH (a:Article {name: 'Dune'}), (b:Article {name: 'Ash'}) CREATE (a)-[:NEAR]->(b)")
    assert names(graph.related("Dune"))[0] == "Ash"


def test_a_large_graph_is_answered_by_push(graph, town, monkeypatch):
    whole = graph.related("Tea", k=100)
    monkeypatch.setattr(related, "PUSH_FROM", 0)
    graph.refresh()
    local = graph.related("Tea", k=100)
    assert (whole.truncated, local.truncated) == (False, True)
    gap = sum(abs(value - visits(local)[name]) for name, value in visits(whole).items())
    assert gap <= whole.error_bound + local.error_bound < 1e-4


def test_the_command(cli, line):
    weights = "--weight", 3, "--weight", 1
    data = cli("related", "Birch", "Dune", *weights, "--plain", "-k", 1, "--json").data
    (concept,) = data["concepts"]
    assert (concept["name"], concept["type"], concept["source"]) == ("Ash", "Article", "w")
    assert abs(concept["score"] - 0.85 / 1.85 * 3 / 3.15) <= data["error_bound"]
    rows = csv.DictReader(io.StringIO(cli("related", "Ash", "--directed", "--csv").stdout))
    assert [row["name"] for row in rows] == ["Birch"]
    assert "Cedar" in cli("related", "Ash").stdout
    assert "No other concept" in cli("related", "Dune").stdout
    assert cli("related", "ghost", "--json", status=2).data["error"]["kind"] == "unknown"
