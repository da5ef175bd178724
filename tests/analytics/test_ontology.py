"""The factorised graphs against Grčar's own, listed out and solved densely."""

from itertools import pairwise, product

import numpy as np
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from clew.analytics.matrices import row_of, top_k
from clew.analytics.ontology.graphs import Graphs
from clew.analytics.ontology.matching import LabelMatcher
from clew.analytics.ontology.namesakes import prefixed_names
from clew.analytics.ontology.reasons import axiom_text
from clew.analytics.ontology.search import Searcher
from clew.analytics.ontology.tree import Tree
from clew.index.ontology import read_ontology
from clew.loaders.rdf.graphs import statements_of
from clew.triples import OBO, Triple
from tests.listed_out import listed_triples, solve_concepts, solve_triples
from tests.ontologies import BAKERY, EX, PREFIXES, THESAURUS


def searcher_of(turtle):
    graph = rdflib.Graph().parse(data=turtle, format="turtle")
    triples = [Triple(*statement) for statement in statements_of([graph], "_:{}".format)]
    return Searcher(*read_ontology(lambda: triples, "en", {}))


@pytest.fixture(scope="module")
def bakery():
    return searcher_of(BAKERY)


def ranked(searcher, *queries, k=10, **options):
    schema, found = searcher.schema, searcher.search(queries, k, **options)
    scores, names = found.ranking.scores, schema.names
    return (
        [names[c] for c in top_k(scores[schema.classes], k)],
        [names[schema.width + r] for r in top_k(scores[schema.width :], k)],
        [" ".join(names[part] for part in triple[1:4]) for triple in found.ranking.triples],
    )


def test_axioms_come_from_every_source_and_from_no_denial(bakery):
    schema = bakery.schema
    assert {axiom_text(schema, axiom) for axiom in range(len(schema.forms))} == {
        "hasFilling: domain pastry, range Filling",
        "isFillingOf: domain Filling, range pastry",
        "sells: domain (Baker or Shop), range Food",
        "wholesales: domain (Baker or Shop), range Food",
        "owner: domain Shop, range (Person or Shop)",
        "price: domain Food, range xsd:decimal",
        "resembles: domain owl:Thing, range owl:Thing",
        "Strudel hasFilling some AppleFilling",
        "Strudel hasFilling only (AppleFilling or Custard)",
        "Strudel comesFrom value Austria",
    }
    assert EX + "OldTart" not in schema.index_of
    assert schema.index_of[EX + "Austria"] >= schema.classes.stop


def test_both_ends_are_inherited_at_once(bakery):
    find = bakery.schema.find_triple
    assert find(EX + "Bun", EX + "hasFilling", EX + "AppleFilling")
    assert find(EX + "Shop", EX + "resembles", EX + "Tart")
    assert not find(EX + "Food", EX + "hasFilling", EX + "Filling")
    assert not find(EX + "Tart", EX + "Tart", EX + "Tart")


def assert_as_listed_out(schema, similarities, k=7):
    graphs, triples = Graphs(schema), listed_triples(schema)
    concepts = graphs.concepts(similarities, k).scores[: schema.width]
    assert concepts == pytest.approx(solve_concepts(schema, similarities, 0.2), abs=2e-6)

    found = graphs.triples(similarities, k)
    classes, of_triples = solve_triples(schema, similarities, 0.7)
    assert found.scores[: schema.width] == pytest.approx(classes, abs=2e-6)
    means = [of_triples[triples[:, 1] == r].mean() for r in range(schema.width, schema.size)]
    assert found.scores[schema.width :] == pytest.approx(means, abs=2e-6)

    sums = similarities.sum(axis=0)[triples].sum(axis=1)
    for ranking, expected in ((found, of_triples), (graphs.baseline(similarities, k), sums)):
        exact = dict(zip(map(tuple, triples.tolist()), expected, strict=True))
        scores = [triple.score for triple in ranking.triples]
        assert scores == pytest.approx([exact[t[1:4]] for t in ranking.triples], abs=2e-6)
        best = sorted(exact.values(), reverse=True)[:k]
        assert scores + [0] * (len(best) - len(scores)) == pytest.approx(best, abs=2e-6)


@pytest.mark.parametrize("queries", [["apple strudel"], ["shop owner", "price of a cherry tart"]])
def test_the_graphs_rank_as_their_listed_out_forms(bakery, queries):
    lexicon = bakery.lexicon
    assert_as_listed_out(bakery.schema, lexicon.cosines(lexicon.entities.project(queries)))


classes = st.integers(0, 6)
ends = st.lists(classes, max_size=2)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(classes, classes), max_size=8),
    st.lists(st.tuples(ends, ends), min_size=1, max_size=4),
    st.integers(0, 1000),
)
def test_any_hierarchy_ranks_as_listed_out_even_with_cycles(subclasses, relations, seed):
    lines = [f":C{c} a owl:Class ." for c in range(7)]
    lines += [f":C{a} rdfs:subClassOf :C{b} ." for a, b in subclasses]
    for number, (domain, range_) in enumerate(relations):
        lines += [f":r{number} a owl:ObjectProperty ."]
        lines += [f":r{number} rdfs:domain :C{c} ." for c in domain]
        lines += [f":r{number} rdfs:range :C{c} ." for c in range_]
    schema = searcher_of(PREFIXES + "\n".join(lines)).schema
    random = np.random.default_rng(seed)
    similarities = random.random((2, schema.size)) * (random.random((2, schema.size)) < 0.5)
    similarities[:, 0] += 0.1
    assert_as_listed_out(schema, similarities)

    tree = Tree(schema)
    for entity in range(7):
        way = [*tree.path(entity), entity]
        assert way[0] in tree.roots
        assert all(b in row_of(schema.children, a) for a, b in pairwise(way))


@pytest.mark.parametrize(
    ("method", "treatment"),
    list(product(["best", "baseline", "concepts", "triples"], ["direct", "documents", "centroid"])),
)
def test_every_method_finds_what_is_named_and_nothing_for_nonsense(bakery, method, treatment):
    options = {"method": method, "treatment": treatment}
    assert ranked(bakery, "shop", **options)[0][0] == "Shop"
    assert "price" in ranked(bakery, "price", **options)[1][:2]
    assert ranked(bakery, "zzyzx of the", **options) == ([], [], [])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("struddel", "Strudel"),
        ("vanilla cream", "Custard"),
        ("Gebäck", "pastry"),
        ("stretched dough", "Strudel"),
        ("CherryFilling", "CherryFilling"),
        ("fruit fillings", "FruitFilling"),
    ],
)
def test_misspellings_synonyms_translations_and_definitions_match(bakery, query, expected):
    assert ranked(bakery, query)[0][0] == expected


def test_an_irregular_verb_finds_its_relation(bakery):
    assert ranked(bakery, "Who sold it?")[1][0] == "sells"


PRESS = (
    PREFIXES
    + """:Article rdfs:subClassOf :Work . :HowToEdit rdfs:subClassOf :Work .
    :Edition rdfs:subClassOf :Work .
    :cites rdfs:domain :Work ; rdfs:range :Work . :editCount rdfs:domain :Work .
    :editor rdfs:domain :Work ; rdfs:range :Person .
    :founder rdfs:domain :Firm ; rdfs:range :Person . :foundingDate rdfs:domain :Firm ."""
)


@pytest.mark.parametrize("query", ["Who edited this article?", "who edits the article"])
def test_a_verb_finds_who_does_it_before_a_class_with_its_stem(query):
    found, relations, triples = ranked(searcher_of(PRESS), query)
    assert (found[0], relations[0], triples[0]) == ("Article", "editor", "Article editor Person")


def test_a_verb_finds_who_does_it_only_if_that_is_asked():
    press = searcher_of(PRESS)
    match = LabelMatcher(press.lexicon, press.schema.width, loose=True).match
    founder = press.schema.index_of[EX + "founder"]
    assert match("who founded it").scores[founder] > match("when was it founded").scores[founder]


def test_a_past_form_that_matches_no_relation_counts_in_full_for_a_class():
    searcher = searcher_of(PREFIXES + ":Glazing rdfs:subClassOf :Step . :next rdfs:domain :Step .")
    match = LabelMatcher(searcher.lexicon, searcher.schema.width, loose=True).match
    assert match("glazed buns").scores == pytest.approx(match("glazes buns").scores)


def test_a_lone_relation_without_a_domain_does_not_beat_a_named_one():
    turtle = """:Country a owl:Class . :resembles a owl:ObjectProperty .
    :hasCountryOfOrigin a owl:ObjectProperty ; rdfs:domain :Food ."""
    assert ranked(searcher_of(PREFIXES + turtle), "country")[1][0] == "hasCountryOfOrigin"


def test_a_label_of_stop_words_matches_within_a_question_unless_it_is_short():
    turtle = ":before a owl:ObjectProperty . :has a owl:ObjectProperty . :Meal a owl:Class ."
    searcher = searcher_of(PREFIXES + turtle)
    match = LabelMatcher(searcher.lexicon, searcher.schema.width, loose=True).match(
        "which meal has come before lunch"
    )
    matched = {searcher.schema.names[entity] for entity in np.flatnonzero(match.scores)}
    assert matched == {"Meal", "before"}


def test_triples_are_narrowed_to_the_named_classes(bakery):
    assert ranked(bakery, "a tart filled with cherries")[2][0] == "Tart hasFilling CherryFilling"
    assert ranked(bakery, "baker", "sells buns")[2][0] == "Baker sells Bun"
    assert "Strudel comesFrom Austria" in ranked(bakery, "Which pastry is from Austria?")[2][:2]


def test_no_triple_goes_against_an_only_restriction(bakery):
    triples = ranked(bakery, "strudel with a cherry filling", k=50)[2]
    assert "Strudel hasFilling AppleFilling" in triples
    assert "Strudel hasFilling CherryFilling" not in triples
    assert "CherryFilling isFillingOf Strudel" not in triples


def test_stop_words_tell_a_relation_from_its_inverse(bakery):
    assert ranked(bakery, "has filling")[1][0] == "hasFilling"
    assert ranked(bakery, "is filling of")[1][0] == "isFillingOf"


def test_skos_concepts_are_searched_like_classes():
    thesaurus = searcher_of(THESAURUS)
    found, relations, triples = ranked(thesaurus, "lasers")
    assert found[0] == "Lasers"
    assert set(found) == {"Lasers", "Fibre lasers", "Holography", "Optics"}
    assert (relations, triples) == ([], ["Lasers skos:related Holography"])


def test_instance_data_gives_an_undeclared_predicate_its_ends():
    schema = searcher_of(PREFIXES + ":a a :Album ; :producer :p . :p a :Person .").schema
    assert axiom_text(schema, 0) == "producer: in the data, from Album to Person"


@pytest.mark.parametrize("method", ["best", "baseline", "concepts", "triples"])
@pytest.mark.parametrize("turtle", [":Lone a owl:Class .", ":lone a owl:ObjectProperty ."])
def test_an_ontology_of_one_term(method, turtle):
    found, relations, _ = ranked(searcher_of(PREFIXES + turtle), "lone", method=method)
    assert [name.lower() for name in found + relations] == ["lone"]


def test_roots_with_the_most_below_come_first_and_those_of_other_vocabularies_last():
    schema = searcher_of(
        f"""{PREFIXES} :Whole rdfs:label "Whole" . :Lone a owl:Class ; rdfs:label "Lone" .
        :Place rdfs:subClassOf :Whole . :Town rdfs:subClassOf :Place, schema:Area .
        :Port rdfs:subClassOf :Town . :Metre rdfs:subClassOf :Unit . schema:Abbey a owl:Class ."""
    ).schema
    tree = Tree(schema)
    assert [schema.names[c] for c in tree.roots] == ["Whole", "Unit", "Lone", "Abbey", "Area"]
    assert [schema.names[c] for c in tree.path(schema.index_of[EX + "Town"])] == ["Whole", "Place"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("https://a.org/Town", "http://xmlns.com/foaf/0.1/town", ["mine:Town", "foaf:town"]),
        ("https://a.org/Town", "https://ref.maps.org/voc/town", ["mine:Town", "maps:town"]),
        ("http://b.org/old/Town", "http://b.org/new#town", ["old:Town", "new:town"]),
        (OBO + "ENVO_0000001", OBO + "GAZ_0000002", ["ENVO:Town", "GAZ:town"]),
        ("urn:x:1", "urn:x:2", ["Town (urn:x:1)", "town (urn:x:2)"]),
    ],
)
def test_only_namesakes_get_a_prefix(one, other, expected):
    iris, names = [one, other, "https://a.org/Port"], ["Town", "town", "Port"]
    assert prefixed_names(iris, names, {"mine": "https://a.org/"}) == [*expected, "Port"]


def test_malformed_lists_and_expressions_end():
    rdf = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    schema = searcher_of(
        f"""{PREFIXES} :p rdfs:domain _:u ; rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p .
        _:u owl:unionOf _:l . _:l {rdf}first> _:u ; {rdf}rest> _:l ."""
    ).schema
    assert axiom_text(schema, 0) == "p: domain owl:Thing, range owl:Thing"
