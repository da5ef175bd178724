"""Joining the same concept in different sources."""

import json

import pytest

from clew.analytics.alignment.candidates import article_at
from clew.analytics.alignment.consistency import Groups
from tests.dumps import write_dump
from tests.turtle import PREFIXES

WIKI = {
    "Mercury (planet)": "The smallest planet, whose orbit is nearest the [[Sun]]. It has craters.",
    "Mercury (singer)": "He sang for a rock band and wrote songs at the [[Piano]].",
    "Mercury (element)": "A liquid metal that once filled each [[Thermometer]].",
    "Sun": "A star of hydrogen.",
    "Piano": "An instrument with hammers and strings.",
    "Thermometer": "It measures temperature.",
    "Venus": "A planet under thick clouds of acid, with an orbit around the [[Sun]].",
}
SKY = """
:m rdfs:label "Mercury" ; rdfs:comment "A planet with craters and a short orbit." ; :seenBy :probe .
:probe rdfs:label "Mariner" .
:v rdfs:label "Venus" ; rdfs:comment "A marble statue of a goddess, without arms." ; :in :louvre .
"""


@pytest.fixture
def load_turtle(graph, tmp_path):
    def load(text, name="sky", **options):
        (tmp_path / f"{name}.ttl").write_text(PREFIXES + text, encoding="utf-8")
        return graph.load_rdf(tmp_path / f"{name}.ttl", **options)

    return load


@pytest.fixture
def links(run):
    query = "MATCH (a)-[r:SAME_AS]-(b) WHERE a.key < b.key RETURN a.key, b.key, r.reason"
    return lambda: {(a, b): reason for a, b, reason in run(query)}


def test_a_name_joins_only_where_the_context_agrees(graph, load_pages, load_turtle, links):
    load_pages(WIKI)
    assert load_turtle(SKY).alignment.added == 1
    assert list(links()) == [("sky:urn:demo:m", "w:Mercury (planet)")]
    chain = graph.chains("Mariner", "Sun").chains[0]
    assert [hop.source for hop in chain.hops] == ["sky", "w", "w"]
    assert chain.hops[1].crossing and not chain.hops[1].added
    assert "craters" in chain.hops[1].evidence[0].text


def test_loading_or_aligning_again_writes_nothing(graph, load_pages, load_turtle):
    load_pages(WIKI)
    load_turtle(SKY)
    bookmark = graph._workspace.database.bookmark()
    load_turtle(SKY)
    assert graph.align().shared[0].concepts == 1
    assert graph._workspace.database.bookmark() == bookmark


def test_a_link_goes_when_its_reason_does_and_holds_no_node(graph, load_pages, load_turtle, links):
    load_pages(WIKI)
    load_turtle(SKY)
    load_turtle(SKY.replace("A planet with craters and a short orbit", "A liquid metal"))
    assert list(links()) == [("sky:urn:demo:m", "w:Mercury (element)")]
    assert graph.drop("w").kept.keys == ()
    assert links() == {}


def test_a_verdict_overrules_it_for_good(graph, load_pages, load_turtle, links):
    load_pages(WIKI)
    load_turtle(SKY)
    graph.mark_different("sky:urn:demo:m", "Mercury (planet)")
    graph.mark_same("sky:urn:demo:v", "w:Venus")
    graph.align()
    assert links() == {("sky:urn:demo:v", "w:Venus"): "marked by hand"}


def test_addresses_decide_whatever_the_names(graph, tmp_path, load_turtle, links):
    base = "https://en.wikipedia.org/wiki/Main_Page"
    graph.load_wiki(write_dump(tmp_path / "w.xml", WIKI, base=base))
    load_turtle(
        """
        <http://dbpedia.org/resource/Mercury_%28element%29> a owl:Thing ; :near :tin .
        :star owl:sameAs <https://en.wikipedia.org/wiki/Sun> .
        <http://dbpedia.org/resource/Venus_(mythology)> rdfs:label "Venus" ;
            rdfs:comment "She gave her name to a planet under thick clouds of acid." .
        """
    )
    load_turtle(":tin a owl:Thing ; :in :pewter .", name="metals")
    assert set(links()) == {
        ("sky:http://dbpedia.org/resource/Mercury_%28element%29", "w:Mercury (element)"),
        ("sky:urn:demo:star", "w:Sun"),
        ("sky:https://en.wikipedia.org/wiki/Sun", "w:Sun"),
        ("metals:urn:demo:tin", "sky:urn:demo:tin"),
    }
    assert "owl:sameAs" in links()["sky:urn:demo:star", "w:Sun"]


def test_a_chain_runs_from_a_sentence_through_a_wiki_to_a_triple(
    graph, load_pages, load_turtle, tmp_path
):
    load_pages(WIKI)
    load_turtle(SKY)
    report = "Last night Ida Lund saw Venus. She says that Venus is a planet with acid clouds."
    (tmp_path / "report.txt").write_text(report + " The acid clouds hide the planet from view.")
    graph.load_text(tmp_path / "report.txt")
    hops = graph.chains("Ida Lund", "Mariner").chains[0].hops
    assert list(dict.fromkeys(hop.source for hop in hops)) == ["report", "w", "sky"]
    assert [link.name for link in graph.between("Ida Lund", "Sun").concepts] == ["Venus"]


def test_the_command_does_what_a_load_was_told_to_leave(cli, load_pages, tmp_path, links):
    load_pages(WIKI)
    (tmp_path / "sky.ttl").write_text(PREFIXES + SKY)
    cli("load", "rdf", tmp_path / "sky.ttl", "--no-align")
    assert links() == {}
    assert "sky and w share 1 concept." in cli("align").stdout
    assert json.loads(cli("align", "--json").stdout)["added"] == 0


def test_no_third_concept_joins_two_that_differ():
    groups = Groups([("a:1", "b:1")])
    groups.join("a:1", "c:1")
    assert not groups.allow("c:1", "b:1", one_a_source=False)
    assert not groups.allow("c:1", "a:2", one_a_source=True)
    assert groups.allow("c:1", "b:2", one_a_source=True)


def test_an_article_has_a_language():
    assert article_at("http://de.dbpedia.org/resource/K%C3%B6ln") == ("de", "Köln")
    assert article_at("https://de.m.wikipedia.org/wiki/Köln") == ("de", "Köln")
    assert article_at("http://dbpedia.org/ontology/City") is None


def test_ignoring_a_concept_leaves_it_aligned(graph, load_pages, load_turtle, links):
    load_pages(WIKI)
    load_turtle(SKY)
    graph.ignore("Mercury (planet)")
    assert graph.align().removed == 0
    assert graph.chains("Mariner", "Sun").chains == ()


def test_two_that_differ_are_parted_from_a_third_too(graph, load_turtle, links):
    for name in "abc":
        load_turtle(f":tin :in :{name} .", name=name)
    assert len(links()) == 3
    graph.mark_different("a:urn:demo:tin", "b:urn:demo:tin")
    assert len(links()) == 1
    graph.align()
    assert len(links()) == 1


def test_being_nothing_or_a_relative_iri_joins_nothing(graph, tmp_path, links):
    for name in "ab":
        (file := tmp_path / name / "me.ttl").parent.mkdir()
        file.write_text(
            f"{PREFIXES} <#me> owl:sameAs :{name}1 . :{name} owl:equivalentClass owl:Nothing ."
        )
        graph.load_rdf(file, name=name)
    assert links() == {}
