import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.errors import InputError
from tests.dumps import write_dump
from tests.loaders.test_wiki import edges, load

PAGES = {
    "Tea": "[[Coffee]], [[Sencha]], [[Auto]] [[Category:Drinks]] [[Category:Stubs]]",
    "Cha": "#REDIRECT [[Tea]]",
    "Auto": "#REDIRECT [[Car]]",
    "Car": "[[Tea]] [[Category:Machines]]",
    "Coffee": "[[Cha]] [[Category:Beverages]]",
    "Sencha": "[[Category:Green teas]]",
    "Category:Green teas": "[[Category:Teas]]",
    "Category:Teas": "[[Category:Drinks]]",
    "Category:Beverages": "{{Category redirect|Drinks}}",
    "Category:Stubs": "__HIDDENCAT__",
    "Category:Machines": "Things",
}


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path / "w.xml", PAGES)


def articles(records):
    return {key for key, record in records.items() if "Article" in record.labels}


def test_a_limit_counts_articles_and_stops_reading(tmp_path):
    path = write_dump(tmp_path / "w.xml", PAGES | {"Long": "word " * 500_000})
    path.write_bytes(path.read_bytes()[:-100] + b"<<broken")
    records = load(path, tmp_path / "never opened.xml", limit=3)
    assert articles(records) == {"Tea", "Car", "Coffee"}
    assert ("Tea", "Car") in edges(records)


@pytest.mark.parametrize("name", ["Drinks", "drinks", "category:Drinks", "Beverages"])
def test_a_category_brings_its_articles_with_their_names_and_categories(dump, name):
    records = load(dump, categories=[name], depth=1)
    assert set(records) == {"Tea", "Coffee", "Category:Drinks", "Category:Teas", "Category:Stubs"}
    assert edges(records) == {("Tea", "Coffee"), ("Coffee", "Tea")}
    assert records["Tea"].properties["aliases"] == ["Cha"]
    assert records["Category:Stubs"].properties["hidden"]


def test_a_limit_applies_within_the_category(dump):
    assert articles(load(dump, categories=["Drinks"], depth=2, limit=2)) == {"Tea", "Coffee"}


def test_adding_a_category_equals_loading_both(dump):
    added = load(dump, stored=load(dump, categories=["Drinks"]), categories=["Machines"])
    assert added == load(dump, categories=["Drinks", "Machines"])
    assert ("Tea", "Car") in edges(added)


def test_an_unknown_or_empty_category_is_refused(dump):
    with pytest.raises(InputError, match="Did you mean: Drinks"):
        load(dump, categories=["Drink"])
    with pytest.raises(InputError, match="a depth of 0"):
        load(dump, categories=["Teas"], depth=0)


@settings(max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=12), st.integers(0, 4))
def test_depth_is_the_shortest_way_down(tmp_path_factory, arcs, depth):
    pages = {f"A{n}": f"[[Category:C{n}]]" for n in range(7)}
    for n in range(7):
        pages[f"Category:C{n}"] = "".join(f"[[Category:C{up}]]" for up, down in arcs if down == n)
    path = write_dump(tmp_path_factory.getbasetemp() / "tree.xml", pages)
    reached = nx.single_source_shortest_path_length(nx.DiGraph([(0, 0), *arcs]), 0, depth)
    assert articles(load(path, categories=["C0"], depth=depth)) == {f"A{n}" for n in reached}
