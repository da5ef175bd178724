"""Ontology search, the class tree and annotations, through Neo4j and the command line."""

import json

import pytest
import rdflib
from rdflib.namespace import DCTERMS, RDF

from clew.errors import ConflictError, InputError
from tests.ontologies import BAKERY, EX, PREFIXES, THESAURUS, load_turtle

TRIPLE = (EX + "Tart", EX + "hasFilling", EX + "Custard")
FILLER = " ".join(f"word{n}" for n in range(30))


@pytest.fixture
def bakery(graph, tmp_path):
    load_turtle(graph, tmp_path, BAKERY)
    return graph


def test_answers_say_why_and_follow_the_database(bakery, run, monkeypatch):
    monkeypatch.setattr("clew.index.indexes.FOREGROUND_SECONDS", float("inf"))
    found = bakery.search_ontology("strudel with vanilla cream")
    why = {term.name: term.why for term in found.classes + found.relations}
    assert why["Strudel"] == "name has “strudel”"
    assert why["Custard"] == "label “vanilla cream” has “vanilla”, “cream”"
    assert why["AppleFilling"] == "tied by an axiom to Strudel"
    assert found.triples[0].iris == (EX + "Strudel", EX + "hasFilling", EX + "Custard")
    assert bakery.find(found.classes[0].key).concepts[0].key == found.classes[0].key
    assert set(found.to_pandas().kind) == {"class", "relation", "triple"}

    assert bakery.class_tree("Person").classes[0].name == "Baker"
    run("MATCH (:Class {name: 'Baker'})-[r:subClassOf]->() DELETE r")
    assert "Baker" in [branch.name for branch in bakery.class_tree().classes]


def test_the_class_tree(bakery):
    top = [(branch.label, branch.subclasses) for branch in bakery.class_tree().classes]
    assert top == [("Food", 2), ("Person", 1), ("Shop", 0)]
    strudel = bakery.class_tree(EX + "Strudel")
    assert [term.name for term in strudel.path] == ["Food", "pastry"]
    assert strudel.axioms[-1] == "price: domain Food, range xsd:decimal"


def test_namesakes_are_told_apart_by_prefixes(graph, tmp_path):
    turtle = """schema:Town a owl:Class . :Town rdfs:label "Town" . :Port rdfs:subClassOf :Town .
    :mayor rdfs:domain :Town ; rdfs:range :Person . schema:mayor rdfs:domain schema:Town ."""
    load_turtle(graph, tmp_path, PREFIXES + turtle)
    top = [(each["name"], each["label"]) for each in graph.class_tree().to_dict()["classes"]]
    assert top == [("Town", "example:Town"), ("Person", "Person"), ("Town", "schema:Town")]
    found = graph.search_ontology("mayor of a town")
    assert {term.label for term in found.relations} == {"example:mayor", "schema:mayor"}
    axioms = {triple.text: triple.axiom for triple in found.triples}
    assert axioms["example:Town – example:mayor – Person"] == (
        "example:mayor: domain example:Town, range Person"
    )
    for text, iri in [
        ("example:town", EX + "Town"),
        ("schema:Town", "https://schema.org/Town"),
        (":Port", EX + "Port"),
    ]:
        assert graph.class_tree(text).focus.iri == iri
    with pytest.raises(InputError, match="such as example:Town, schema:Town"):
        graph.class_tree("Town")


def test_several_ontologies_are_merged_by_fit(bakery, tmp_path):
    load_turtle(bakery, tmp_path, THESAURUS, "optics")
    load_turtle(bakery, tmp_path, PREFIXES + ":a :knows :b .", "facts")
    assert bakery.search_ontology("fibre lasers eaten").classes[0].name == "Fibre lasers"
    assert "No term of bakery matches." in bakery.search_ontology("lasers", sources="bakery").reason
    assert bakery.search_ontology("a", sources="facts").reason == "There are no classes in facts."
    assert bakery.class_tree(source="facts").classes == ()


@pytest.mark.parametrize("kind", ["wiki", "text"])
def test_a_wiki_or_corpus_grounds_words_that_the_ontology_lacks(bakery, load_pages, tmp_path, kind):
    pages = {
        "Custard": "Custard is cooked from yolks and milk. Warm custard thickens as yolks set.",
        "Shop": f"A shop has a till and customers. {FILLER}.",
        "Rain": "Rain falls from clouds.",
    }
    if kind == "wiki":
        load_pages(pages)
    else:
        (tmp_path / "w").mkdir()
        for title, text in pages.items():
            (tmp_path / "w" / f"{title}.txt").write_text(text)
        bakery.load_text(tmp_path / "w", language="en")
    for method in ("best", "baseline", "concepts", "triples"):
        for treatment in ("direct", "documents", "centroid"):
            found = bakery.search_ontology("yolks", method=method, treatment=treatment, ground="w")
            assert (found.classes[0].name, found.grounded_in) == ("Custard", ("w",))
    assert bakery.search_ontology("yolks", ground="none").classes == ()
    with pytest.raises(InputError, match=f"of the kind {kind}, not rdf"):
        bakery.search_ontology("yolks", sources="w")


def test_by_default_only_texts_that_cover_the_ontology_ground_it(graph, tmp_path):
    def load_corpus(name, sentence):
        path = tmp_path / f"{name}.txt"
        path.write_text(" ".join(f"On day {n}, {sentence}." for n in range(6)) + f" {FILLER}.")
        graph.load_text(path, language="en", name=name)

    load_turtle(graph, tmp_path, PREFIXES + ":Custard rdfs:subClassOf :Filling .")
    load_corpus("weather", "rain as yellow as yolks was filling the rivers of the north")
    found = graph.search_ontology("yolks")
    assert (found.classes, found.grounded_in) == ((), ())
    load_corpus("kitchen", "yolks became a custard filling")
    assert graph.search_ontology("yolks").grounded_in == ("kitchen",)
    assert graph.search_ontology("yolks", ground="weather").grounded_in == ("weather",)


def test_mistakes_are_named(graph, tmp_path):
    with pytest.raises(InputError, match="No ontology is loaded"):
        graph.search_ontology("tart")
    load_turtle(graph, tmp_path, BAKERY)
    for queries, options, message in [
        ([" "], {}, "Give a text"),
        ([["tart"]], {}, "a text of its own"),
        (["tart " * 20_000], {}, "length in characters"),
        (["tart"], {"method": "magic"}, "no method 'magic'"),
        (["tart"], {"treatment": "x"}, "no treatment"),
        (["tart"], {"k": 0}, "k must be"),
        (["tart"], {"ground": "web"}, "no wiki or corpus 'web'"),
        (["tart"], {"method": "baseline", "damping": 0.5}, "not take damping"),
    ]:
        with pytest.raises(InputError, match=message):
            graph.search_ontology(*queries, **options)
    for options, message in [
        ({}, "number of classes and triples"),
        ({"classes": "Cake"}, "no class 'Cake'"),
        ({"triples": [TRIPLE[::-1]]}, "no triple of bakery"),
        ({"classes": "Tart", "iri": "not an iri"}, "no absolute IRI"),
    ]:
        with pytest.raises(InputError, match=message):
            graph.annotate("Menu", **options)


def test_an_annotation_outlasts_reloads_and_stays_out_of_the_ontology(bakery, tmp_path, run):
    before = set(bakery.triples())
    bakery.annotate("Menu", classes="Bun")
    saved = bakery.annotate(
        "Menu", classes=["Shop", "Tart"], triples=[TRIPLE], description='"A"', replace=True
    )
    assert bakery.annotations().annotations == (saved,)
    assert set(bakery.triples()) == before
    assert load_turtle(bakery, tmp_path, BAKERY).changed == 0

    without_tart = BAKERY.replace(":Tart rdfs:subClassOf :Pastry .", "")
    load_turtle(bakery, tmp_path, without_tart)
    assert not bakery.search_ontology("tart").classes
    assert bakery.annotations().annotations == (saved,)
    bakery.drop("bakery")
    assert bakery.annotations("bakery").annotations == (saved,)
    load_turtle(bakery, tmp_path, BAKERY)
    linked = "MATCH (:Annotation)-[:ANNOTATED_WITH]->(c:Concept) RETURN c.name ORDER BY c.name"
    assert run(linked) == [("Shop",), ("Tart",)]

    rdf = rdflib.Graph().parse(data=bakery.annotations_to_turtle(saved), format="turtle")
    menu = rdflib.URIRef(saved.iri)
    assert set(map(str, rdf.objects(menu, DCTERMS.subject))) == {EX + "Shop", EX + "Tart"}
    statement = rdf.value(menu, DCTERMS.references)
    assert (
        tuple(str(rdf.value(statement, p)) for p in (RDF.subject, RDF.predicate, RDF.object))
        == TRIPLE
    )
    bakery.remove_annotation("bakery", saved.iri)
    assert bakery.annotations().annotations == ()


def test_an_annotation_is_replaced_only_when_asked(bakery):
    first = bakery.annotate("Menu", classes="Bun", triples=[TRIPLE])
    assert bakery.annotate("Menu", classes=EX + "Bun", triples=[TRIPLE]) == first
    for name, options in (("Menu", {}), (" Menu ", {}), ("Card", {"iri": first.iri})):
        with pytest.raises(ConflictError, match="already has an annotation"):
            bakery.annotate(name, classes="Shop", **options)
    assert bakery.annotations().annotations == (first,)
    second = bakery.annotate("Menu", classes="Shop", replace=True)
    assert bakery.annotations().annotations == (second,)


def test_an_edit_can_change_the_iri_and_keeps_what_is_attached(bakery, run):
    menu, card = (bakery.annotate(name, classes="Bun") for name in ("Menu", "Card"))
    run("MATCH (a:Annotation {name: 'Menu'})-[r]->() SET a.note = 'mine', r.note = 'sure'")
    assert bakery.annotate("Lunch", classes="Bun", edit=menu.iri).iri == menu.iri
    with pytest.raises(ConflictError, match="remove that one first"):
        bakery.annotate("Lunch", classes="Bun", edit=menu.iri, iri=card.iri, replace=True)
    moved = bakery.annotate("Lunch", classes=["Bun", "Shop"], edit=menu.iri, iri=EX + "lunch")
    assert bakery.annotations().annotations == (card, moved)
    notes = "MATCH (a:Annotation)-[r]->({name: 'Bun'}) RETURN a.note, r.note ORDER BY a.name"
    assert run(notes) == [(None, None), ("mine", "sure")]
    with pytest.raises(InputError, match="no saved annotation"):
        bakery.annotate("Lunch", classes="Bun", edit=menu.iri)


def test_an_edit_may_keep_what_has_left_the_ontology(bakery, tmp_path, run):
    saved = bakery.annotate("Menu", classes=["Shop", "Tart"], triples=[TRIPLE])
    assert bakery.outdated_parts(saved) == []
    load_turtle(bakery, tmp_path, BAKERY.replace(":Tart rdfs:subClassOf :Pastry .", ""))
    assert bakery.outdated_parts(saved) == [saved.classes[1], *saved.triples]
    run("MATCH (tart:Retired {name: 'Tart'}) SET tart.key = 'bakery:elsewhere'")
    parts = {"classes": [EX + "Bun", EX + "Tart"], "triples": [TRIPLE]}
    edited = bakery.annotate("Menu", edit=saved.iri, **parts)
    assert bakery.annotations().annotations == (edited,)
    with pytest.raises(InputError, match="no class"):
        bakery.annotate("Card", **parts)

    bakery.drop("bakery")
    edited = bakery.annotate("Card", classes=EX + "Tart", edit=saved.iri)
    assert bakery.annotations().annotations == (edited,)
    assert bakery.outdated_parts(edited) == list(edited.classes)


def test_the_command(bakery, cli, tmp_path):
    assert "Tart – hasFilling – Custard" in cli("ontology", "search", "tart", "custard").stdout
    data = cli("ontology", "search", "tart", "-k", 1, "--json").data
    assert [term["iri"] for term in data["classes"]] == [EX + "Tart"]

    queries = tmp_path / "queries.txt"
    queries.write_text("Gebäck\r\n\r\nzzyzx\r\nshop, owner\r\n", encoding="utf-16", newline="")
    lines = cli("ontology", "search", "--queries", queries).stdout.splitlines()
    assert [json.loads(line)["queries"] for line in lines] == [
        ["Gebäck"],
        ["zzyzx"],
        ["shop, owner"],
    ]
    assert cli("ontology", "search", "--queries", queries, "--csv").stdout.count("query,kind") == 1
    cli("ontology", "search", status=2)
    cli("ontology", "search", "--queries", tmp_path / "missing.txt", status=2)
