"""RDF into a real Neo4j and out again."""

import gzip
import io
import warnings

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic

from clew.errors import ConflictError, InputError
from clew.triples import XSD, Literal
from tests.turtle import PREFIXES, parsed

RICH = """
:fox a :Canid ; rdfs:label "fox"@en, "tod"@en, "renard"@fr ;
    :legs "04"^^xsd:integer ; :mass "6.50"^^xsd:decimal, "6.5e0"^^xsd:double ;
    :note "two\\nlines \\"quoted\\" \\u0000 \\\\ `", "" ; :wild true ; :mixed 1, "1", true ;
    :den [ :depth 2 ; :next [] ], [ :depth 2 ] ; :diet ( :hare :vole ) .
_:a :loop _:a .
"""


@pytest.fixture
def load(graph, tmp_path):
    def load(text, file="d.ttl", **options):
        (path := tmp_path / file).parent.mkdir(exist_ok=True)
        path.write_text(PREFIXES + text, encoding="utf-8")
        return graph.load_rdf(path, **options)

    return load


def holds(graph, text):
    return isomorphic(graph.to_rdflib(), parsed(text))


def counts(report):
    return report.added, report.changed, report.removed


def test_every_format_comes_back_isomorphic(graph, load, tmp_path):
    text = RICH.replace("\\u0000", "")
    load(text)
    for name in ("a.ttl", "a.nt.gz", "a.rdf", "a.jsonld", "a.trig", "a.nq.xz"):
        graph.export_rdf("d", tmp_path / name)
        graph.load_rdf((tmp_path / name).rename(tmp_path / "d.bin"), name="d", replace=True)
        assert holds(graph, text), name


def test_the_same_file_again_changes_nothing(graph, load):
    load(RICH)
    assert holds(graph, RICH)
    assert counts(load(RICH)) == counts(load(RICH, add=True)) == (0, 0, 0)
    assert counts(load(RICH.replace("tod", "reynard"))) == (0, 1, 0)


def test_adding_gives_the_union(graph, load):
    other = ':fox rdfs:label "Fuchs"@de ; :den [ :depth 9 ] . _:a :loop :fox .'
    load(RICH)
    load(other, "more/d.ttl", name="d", add=True)
    assert isomorphic(graph.to_rdflib(), parsed(RICH) + parsed(other))
    load(":fox :den [ :width 1 ] .", add=True)
    union = parsed(RICH) + parsed(other) + parsed(":fox :den [ :width 1 ] .")
    assert isomorphic(graph.to_rdflib(), union)


def test_r1_every_label_is_kept_and_the_name_ignores_their_order(graph, load, run):
    load(':fox rdfs:label "fox"@en, "tod"@en, "renard"@fr .')
    assert {graph.find(label).concepts[0].name for label in ("fox", "tod", "renard")} == {"fox"}
    turned = ':fox rdfs:label "renard"@fr, "tod"@en, "fox"@en .'
    assert counts(load(turned)) == (0, 0, 0)
    load(turned, language="fr")
    assert run("MATCH (n:Resource) RETURN n.name, n.label") == [
        ("renard", ["fox", "renard", "tod"])
    ]


def test_r2_files_share_no_blank_node(graph, run, tmp_path):
    lines = ["<urn:demo:a> <urn:demo:p> _:n .\n", "_:n <urn:demo:p> <urn:demo:b> .\n"]
    for name, text in zip(("one.nt", "two.nt", "both.nt"), [*lines, "".join(lines)], strict=True):
        (tmp_path / name).write_text(text)
    graph.load_rdf(tmp_path / "one.nt", tmp_path / "two.nt")
    assert not graph.chains("a", "b").chains
    graph.load_rdf(tmp_path / "both.nt")
    rows = run("MATCH (n:Blank) RETURN n.source, count(*) ORDER BY n.source")
    assert rows == [("both", 1), ("one", 2)]


def test_r3_values_keep_their_meaning(graph, load, run):
    text = """:urn :made "-0350-06-01"^^xsd:date ; :found "1904"^^xsd:gYear ; :from :cave ;
        :depth "deep"^^xsd:integer ; :rim 007 ; :id 18446744073709551616 ;
        :pi 3.14159265358979323846 ."""
    load(text)
    rows = run("MATCH (n)-[:from]->() RETURN n.made, n.found, n.depth, n.rim, n.id, n.pi")
    assert rows == [("-0350-06-01", "1904", "deep", 7, str(2**64), "3.14159265358979323846")]
    assert Literal("007", "", XSD + "integer") in [triple.object for triple in graph.triples()]


def test_r4_the_content_gives_the_format(load, run):
    load(":Wren rdfs:subClassOf :Bird .", "birds.owl")
    assert run("MATCH (a:Class)-[:subClassOf]->(b:Class) RETURN a.name, b.name") == [
        ("Wren", "Bird")
    ]


def test_r5_named_graphs(graph, tmp_path):
    lines = [
        "<urn:demo:a> <urn:demo:p> <urn:demo:b> <urn:demo:g> .",
        "<urn:demo:b> <urn:demo:p> <urn:demo:c> .",
        "<urn:demo:b> <urn:demo:p> <urn:demo:c> <urn:demo:g> .",
        '<urn:demo:b> <urn:demo:q> "x" <urn:demo:h> .',
    ]
    (tmp_path / "d.nq.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    graph.load_rdf(tmp_path / "d.nq.gz")
    (chain,) = graph.chains("a", "urn:demo:c").chains
    assert chain.names == ["a", "b", "c"]
    assert chain.hops[0].evidence[0].place == "graph urn:demo:g"
    assert graph.export_rdf("d", io.BytesIO()) == "trig"
    with pytest.raises(InputError, match="named graphs"):
        graph.export_rdf("d", tmp_path / "d.ttl")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        graph.load_rdf(graph.to_rdflib(), name="copy")
    graph.export_rdf("copy", output := io.BytesIO(), format="N-Quads")
    assert sorted(output.getvalue().decode().splitlines()) == sorted(lines)


def test_r6_and_r10_awkward_names(graph, load, run):
    text = """:cog :part-of :mill ; :2nd.use :clock ; :größe "4" ;
            a :Spare-Part ; <urn:x:part-of> :mill .
        :map a :Source ; :name "Old map" ; :source "attic" ; :key "C minor" ; :shows :coast ;
            :_hash 1 ; :iri "i" ; :SAME_AS :cog ; <urn:x:a%60b%00> :cog ; <urn:x:> 1 ."""
    load(text)
    assert holds(graph, text)
    assert run("MATCH ({name: 'cog'})-[r]->({name: 'clock'}) RETURN r.iri") == [
        ("urn:demo:2nd.use",)
    ]
    assert run("MATCH (n {demo_key: 'C minor'}) RETURN n.demo_source, n.source") == [("attic", "d")]
    assert graph.chains("map", "coast").chains[0].names == ["Old map", "coast"]
    assert [source.name for source in graph.sources().sources] == ["d"]


def test_r8_relative_iris(graph, load):
    def only_triple(text, **options):
        load(text, replace=True, **options)
        ((subject, _, target, _),) = graph.triples()
        return subject, target

    text = "<#lynx> :eats <../hare> ."
    wanted = ("demo:/zoo/cats/list#lynx", "demo:/zoo/hare")
    assert only_triple(f"@base <demo:/zoo/cats/list> . {text}") == wanted
    assert only_triple(text, base="demo:/zoo/cats/list") == wanted
    assert only_triple(text) == ("file:///d.ttl#lynx", "file:///hare")


def test_l1_two_files_with_one_name(graph, load):
    load(":a :p :b .", "a/data.ttl")
    with pytest.raises(ConflictError, match=r"`add`.*`replace`.*`name`"):
        load(":c :p :d .", "b/data.ttl")
    assert holds(graph, ":a :p :b .")


def test_edits_in_cypher_show_in_the_export(graph, load, run):
    load(""":fox rdfs:label "fox"@en, "renard"@fr ; :legs "04"^^xsd:byte ;
            :age "01"^^xsd:int ; :tag "x" ; :eats :hare .
        :hare rdfs:label "hare"@en ; :eats :grass .""")
    run("""MATCH (fox {name: 'fox'})-[r]->(hare)-->(grass) DELETE r
        SET fox.label = ['fox', 'goupil'], fox.legs = 3, fox.seen = date('2020-01-02'),
            hare.name = 'jackrabbit'
        REMOVE fox.tag CREATE (fox)-[:eats]->(grass), (hare)-[:FLEES]->(fox)""")
    assert holds(
        graph,
        """:fox rdfs:label "fox"@en, "goupil"@fr ; :legs "3"^^xsd:byte ;
            :age "01"^^xsd:int ; :eats :grass ;
            <urn:clew:seen> "2020-01-02"^^xsd:date .
        :hare rdfs:label "jackrabbit"@en ; :eats :grass ; <urn:clew:FLEES> :fox .""",
    )


def test_the_commands(cli, tmp_path):
    (tmp_path / "d.ttl").write_text(PREFIXES + RICH, encoding="utf-8")
    report = cli("load", "rdf", tmp_path / "d.ttl", "--json").data
    assert report["source"]["details"]["triples"] == len(parsed(RICH))
    assert cli("export", "rdf", "d").stdout.startswith("@prefix")
    assert isomorphic(parsed(cli("export", "rdf", "d", "--format", "nt").stdout), parsed(RICH))
    assert "Cannot write" in cli("export", "rdf", "d", "-o", tmp_path / "no/d.ttl", status=2).stderr


IRIS = st.sampled_from(["urn:a:name", "urn:b:name", "urn:a:p", str(rdflib.RDFS.label)]).map(
    rdflib.URIRef
)
NODES = IRIS | st.sampled_from("xyz").map(rdflib.BNode)
FORMS = st.text(max_size=4) | st.sampled_from(["1", "01", "1.0", "true", "NaN", "-0", "1e999"])
TYPES = st.sampled_from([None, *(XSD + t for t in ("integer", "double", "decimal", "string"))])
LITERALS = st.builds(rdflib.Literal, FORMS, datatype=TYPES, normalize=st.just(False)) | st.builds(
    rdflib.Literal, FORMS, st.sampled_from(["en", "pt-BR"])
)


@pytest.mark.filterwarnings("ignore:Serializing weird")
@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(NODES, IRIS, NODES | LITERALS), min_size=15, max_size=40))
def test_any_graph_comes_back_isomorphic(graph, triples):
    original = rdflib.Graph()
    original += triples
    graph.load_rdf(original, replace=True)
    returned = graph.to_rdflib()
    assert isomorphic(returned, original)
    assert set(filter(is_literal, returned.objects())) == set(
        filter(is_literal, original.objects())
    )


def is_literal(term):
    return isinstance(term, rdflib.Literal)
