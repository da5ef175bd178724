"""Chains over RDF say what the ontology says, and nothing else."""

import pytest

from clew.analytics.rdf.phrases import inverse_of, label_of
from clew.errors import InputError
from tests.turtle import PREFIXES


@pytest.fixture
def load(graph, tmp_path):
    def load(text):
        (tmp_path / "d.ttl").write_text(PREFIXES + text, encoding="utf-8")
        graph.load_rdf(tmp_path / "d.ttl")

    return load


@pytest.fixture
def hop(graph):
    """The phrase of the hop that joins two concepts, or None."""

    def hop(a, b, **options):
        chains = graph.chains(a, b, max_hops=1, **options).chains
        return chains[0].hops[0].phrase if chains else None

    return hop


def test_r7_a_cycle_of_classes(graph, load, run):
    load(""":Brook rdfs:subClassOf :Creek . :Creek rdfs:subClassOf :Brook .
        :Rill rdfs:subClassOf :Rill, :Brook .""")
    edges = set(run("MATCH (a)-[:subClassOf]->(b) RETURN a.name, b.name"))
    assert edges == {("Brook", "Creek"), ("Creek", "Brook"), ("Rill", "Rill"), ("Rill", "Brook")}
    assert [c.names for c in graph.chains("Rill", "Creek").chains] == [["Rill", "Brook", "Creek"]]


def test_r9_a_denial_is_no_fact(graph, load, hop):
    load(""":Broth rdfs:subClassOf
        [ owl:complementOf [ owl:onProperty :has ; owl:someValuesFrom :Meat ] ],
        [ owl:onProperty :has ; owl:someValuesFrom :Leek ] ; owl:disjointWith :Cake .""")
    (only,) = graph.chains("Broth", "Leek").chains[0].hops
    assert (only.relation, only.evidence[0].text) == ("has some", "Broth SubClassOf has some Leek")
    assert not graph.chains("Broth", "Meat").chains and not graph.chains("Broth", "Cake").chains
    assert hop("Broth", "Cake", relations="disjointWith") == "is disjoint with"
    assert len(list(graph.triples())) == 8


def test_only_what_an_expression_entails_is_a_hop(graph, load, hop):
    load("""
        :X owl:equivalentClass [ owl:intersectionOf ( :Parent
            [ owl:onProperty :hasPart ; owl:allValuesFrom :Only ]
            [ owl:onProperty :hasPart ; owl:someValuesFrom [ owl:unionOf ( :Either :Or ) ] ]
            [ owl:onProperty :hasPart ; owl:qualifiedCardinality 0 ; owl:onClass :None ]
            [ owl:onProperty :hasPart ; owl:maxQualifiedCardinality 1 ; owl:onClass :Maybe ]
            [ owl:onProperty :hasPart ; owl:minQualifiedCardinality 2 ; owl:onClass :Two ]
            [ owl:onProperty :origin ; owl:hasValue :Italy ] ) ] ;
          rdfs:subClassOf [ owl:unionOf ( :This :That ) ], _:loop .
        _:loop owl:intersectionOf _:cell . _:cell rdf:first _:loop ; rdf:rest _:cell .
        :U owl:equivalentClass [ owl:unionOf ( :Left :Right ) ] .""")
    wanted = {
        **{"Parent": "is a subclass of", "Only": "has part only", "Two": "has part min 2"},
        **{"Italy": "origin", **dict.fromkeys(["Either", "None", "Maybe", "This"])},
    }
    assert {name: hop("X", name) for name in wanted} == wanted
    assert hop("Left", "U") == "is a subclass of"
    assert hop("Only", "X", relations="hasPart") == "← has part only ←"
    assert (
        "(hasPart some (Either or Or))"
        in graph.chains("X", "Two").chains[0].hops[0].evidence[0].text
    )


def test_bookkeeping_and_deprecated_terms_are_no_steps(graph, load):
    load("""@prefix dc: <http://purl.org/dc/terms/> . :editor a owl:AnnotationProperty .
        :A a owl:Class ; rdfs:subClassOf owl:Thing, :Old ; rdfs:seeAlso :page ; :editor :kim ;
            dc:creator :kim ; :neverEats :B ; :near _:x .
        :B a owl:Class ; rdfs:subClassOf owl:Thing, :Old ; rdfs:seeAlso :page ; :editor :kim ;
            dc:creator :kim ; :near _:x .
        :Old owl:deprecated true . :book dc:creator :kim .""")
    assert not graph.chains("A", "B").chains
    assert graph.chains("book", "kim").chains and graph.chains("A", "Old").chains


def test_hops_read_by_label(graph, load, hop):
    load("""@prefix obo: <http://purl.obolibrary.org/obo/> .
        :nucleus obo:BFO_0000050 :cell ; :R_001 :gene . :physics skos:narrower :optics .
        :R_001 rdfs:label "encloses" ; owl:inverseOf :R_002 . :R_002 rdfs:label "lies within" .""")
    assert (hop("nucleus", "cell"), hop("cell", "nucleus")) == ("part of", "has part")
    assert (hop("gene", "nucleus"), hop("optics", "physics")) == ("lies within", "is narrower than")
    evidence = graph.chains("cell", "nucleus").chains[0].hops[0].evidence
    assert [item.text for item in evidence] == [":nucleus obo:BFO_0000050 :cell"]


def test_a_restriction_is_checked_live(graph, load, run, monkeypatch):
    load(":A rdfs:subClassOf [ owl:onProperty :has ; owl:someValuesFrom :B ] ; :p :C . :C :p :B .")
    assert graph.chains("A", "B").chains[0].names == ["A", "B"]
    monkeypatch.setattr("clew.index.indexes.FOREGROUND_SECONDS", -1)
    run("MATCH ()-[r:someValuesFrom]->() DELETE r")
    answer = graph.chains("A", "B")
    assert answer.stale and [chain.names for chain in answer.chains] == [["A", "C", "B"]]


def test_types_are_the_ontologys_own_classes_too(graph, load):
    load(""":a :p :band, :song . :b :p :band, :song . :band a :RockBand . :song a :Song .
        :RockBand rdfs:subClassOf :Artist .""")

    def inner(type_):
        return {chain.names[1] for chain in graph.chains("a", "b", types=type_).chains}

    assert (inner("artist"), inner("urn:demo:Song")) == ({"band"}, {"song"})
    assert inner("Resource") == {"band", "song"}
    with pytest.raises(InputError, match="no type"):
        inner("Painter")


def test_a_rare_relation_outranks_a_shared_class(graph, load):
    crowd = "".join(f":p{n} a :Person . " for n in range(30))
    load(crowd + ":p1 :wrote :song . :song :on :album . :p2 :produced :album .")
    assert graph.chains("p1", "p2").chains[0].names == ["p1", "song", "album", "p2"]


@pytest.mark.parametrize(
    ("name", "inverse"),
    [
        ("hasTopping", "is topping of"),
        ("is base of", "has base"),
        ("artist", "is an artist of"),
        ("regulates", "is regulated by"),
        ("eats", "is eaten by"),
        ("composed of", None),
        ("locatedIn", None),
    ],
)
def test_inverse_phrases(name, inverse):
    assert inverse_of(label_of(name)) == inverse
