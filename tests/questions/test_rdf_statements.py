"""Statements as resources, in Wikibase and by reification, make no false chains."""

import pytest

from tests.dumps import write_dump
from tests.turtle import PREFIXES

SPACES = {
    "wd": "entity/", "s": "entity/statement/", "wdt": "prop/direct/", "p": "prop/",
    "ps": "prop/statement/", "pq": "prop/qualifier/", "pr": "prop/reference/",
    "wdno": "prop/novalue/", "ref": "reference/",
}  # fmt: skip
WIKIBASE = "".join(f"@prefix {p}: <http://kb.example/{own}> .\n" for p, own in SPACES.items())
WIKIBASE += "@prefix wb: <http://wikiba.se/ontology#> . @prefix sc: <http://schema.org/> .\n"
TRUTHY = """
    wd:Q1 a wb:Item, wdno:P4 ; rdfs:label "Ida Marsh"@mul, "Aida"@it ; wdt:P1 wd:Q2 .
    wd:Q2 a wb:Item ; rdfs:label "Halden Freight"@en ; wdt:P2 wd:Q3 .
    wd:Q3 a wb:Item ; rdfs:label "Eastwick"@en .
    wd:Q6 a wb:Item, wdno:P4 ; rdfs:label "Owen Pike"@en .
    wd:P1 rdfs:label "employer"@en . wdt:P2 rdfs:label "headquarters location"@en ."""
STATEMENTS = """
    wd:P1 a wb:Property ; wb:directClaim wdt:P1 ; wb:claim p:P1 ; wb:statementProperty ps:P1 .
    wd:Q4 rdfs:label "Orwell Mills"@en . wd:Q5 rdfs:label "Quill Press"@en .
    wd:Q1 p:P1 s:Q1-a, s:Q1-b, s:Q1-c . wd:Q6 p:P3 s:Q6-a ; :doubts s:Q1-b .
    s:Q1-a a wb:BestRank ; wb:rank wb:PreferredRank ; ps:P1 wd:Q2 ; pq:P5 wd:Q6 .
    s:Q1-b wb:rank wb:NormalRank ; ps:P1 wd:Q4 ; :from ref:1 .
    s:Q1-c wb:rank wb:DeprecatedRank ; ps:P1 wd:Q5 .
    s:Q6-a wb:rank wb:NormalRank ; ps:P3 "x" ; :from ref:1 .
    ref:1 a wb:Reference ; pr:P6 wd:Q5 .
    <https://wiki.example/wiki/Ida> a sc:Article ; sc:about wd:Q1 ; sc:name "Ida Marsh"@en ;
        sc:isPartOf <https://wiki.example/> .
    <https://wiki.example/wiki/Owen> a sc:Article ; sc:about wd:Q6 ;
        sc:isPartOf <https://wiki.example/> .
    <https://wiki.example/> wb:wikiGroup "wikipedia" .
    :story a sc:Article ; sc:about wd:Q3 ."""


@pytest.fixture
def load(graph, tmp_path):
    def load(text):
        (tmp_path / "d.ttl").write_text(PREFIXES + WIKIBASE + text, encoding="utf-8")
        return graph.load_rdf(tmp_path / "d.ttl")

    return load


def relations(graph, start, end):
    return [[hop.relation for hop in chain.hops] for chain in graph.chains(start, end).chains]


def test_a_truthy_dump_is_worded_by_its_properties(graph, load, run):
    load(TRUTHY)
    assert relations(graph, "Ida Marsh", "Eastwick") == [["employer", "headquarters location"]]
    assert relations(graph, "Ida Marsh", "Owen Pike") == []
    assert run("MATCH ()-[:employer]->(b) RETURN b.name") == [("Halden Freight",)]


def test_a_statement_is_one_hop_or_none(graph, load, run, tmp_path):
    report = load(TRUTHY + STATEMENTS)
    assert report.files[0].read_as == f"{len(list(graph.triples()))} triples"
    (chain,) = graph.chains("Ida Marsh", "Halden Freight").chains
    assert [cited.text for cited in chain.hops[0].evidence] == ["wd:Q1 wdt:P1 wd:Q2"]
    ((hop,),) = (chain.hops for chain in graph.chains("Ida Marsh", "Orwell Mills").chains)
    assert hop.relation == "employer"
    assert hop.evidence[0].text == "wd:Q1 p:P1 s:Q1-b . s:Q1-b ps:P1 wd:Q4"
    assert relations(graph, "Ida Marsh", "Quill Press") == []
    assert relations(graph, "Owen Pike", "Orwell Mills") == []
    assert relations(graph, "story", "Eastwick") == [["about"]]
    graph.load_wiki(write_dump(tmp_path / "w.xml", {"Ida": "[[Kelp]]", "Kelp": ""}))
    assert graph.chains("Kelp", "Eastwick").chains


def test_reification_makes_no_chain(graph, load):
    load("""
        :claim a rdf:Statement ; rdf:subject :Ida ; rdf:predicate :knows ; rdf:object :Owen .
        :note a owl:Axiom ; owl:annotatedSource :Ida ; owl:annotatedProperty :knows ;
            owl:annotatedTarget :Nora .
        :other a rdf:Statement, owl:Axiom ; rdf:subject :Rosa ; rdf:predicate :knows .
        :claim :source :Gazette . :other :source :Gazette .""")
    for other in ("Owen", "Nora", "Rosa", "Gazette"):
        assert relations(graph, "Ida", other) == []
