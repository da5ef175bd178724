"""A question in plain words, of networks, RDF and attached graphs."""

import pytest

from tests.documents import write_folder
from tests.movies import last_transaction
from tests.ontologies import load_turtle

VERTICES = """id,name,type,born
p1,Ida Marsh,Person,1961
p2,Owen Pike,Person,1975
p3,Karl Lund,Person,
p4,Common,Person,
m1,Salt Road,Movie,
m2,Night Tide,Movie,
m3,Low Sun,Movie,
c1,Tartu,City,
"""
EDGES = """source,target,type,role
p1,m1,directed,
p1,m2,directed,
p2,m1,acted_in,Orla
p3,m2,acted_in,
p4,m3,acted_in,
p1,c1,lives_in,
"""
ZOO = """
@prefix : <http://example.org/zoo#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Cat rdfs:subClassOf :Animal . :Lion rdfs:subClassOf :Cat .
:leo a :Lion ; rdfs:label "Leo" ; :weightInKg 190 ; :livesIn :northPen ; :fedBy :ann .
:rock a :Ornament ; :livesIn :northPen .
:ann a :Keeper ; rdfs:label "Ann Berg" .
"""


def lines(trail):
    return [sorted(passage.text.splitlines()) for passage in trail]


@pytest.fixture
def films(graph, tmp_path):
    graph.load_network(
        write_folder(tmp_path / "films", {"vertices.csv": VERTICES, "edges.csv": EDGES})
    )
    return graph


def test_the_relations_that_a_question_has_words_for_are_followed(films):
    trail = films.ask("where does the director of salt road live?")
    assert lines(trail) == [["Ida Marsh directed Salt Road"], ["Ida Marsh lives in Tartu"]]
    assert [chain.names for chain in trail.chains] == [["Salt Road", "Ida Marsh", "Tartu"]]
    assert (trail.passages[1].follows, trail.passages[1].marked) == (0, ((0, 24),))
    assert lines(films.ask("Which actors has Marsh directed?"))[1] == [
        "Karl Lund acted in Night Tide",
        "Owen Pike acted in Salt Road (role: Orla)",
    ]
    assert lines(films.ask("Who directed the movie Night Tide?")) == [
        ["Ida Marsh directed Night Tide"]
    ]


def test_a_property_that_it_asks_for_is_read(films):
    trail = films.ask("When was the director of Night Tide born?")
    assert (lines(trail)[1:], trail.unmatched) == ([["Ida Marsh, born: 1961"]], ())


def test_two_names_get_what_joins_them_and_a_name_alone_its_facts(films):
    joined = films.ask("What do Owen Pike and Ida Marsh have in common?")
    assert {*joined.chains[0].names} == {"Owen Pike", "Salt Road", "Ida Marsh"}
    assert "Low Sun" not in joined.to_json()
    assert lines(films.ask("Who is Owen Pike?")) == [
        ["Owen Pike, born: 1975"],
        ["Owen Pike acted in Salt Road (role: Orla)"],
    ]
    assert "name concepts" in films.ask("Who directed Casablanca?").reason


def test_a_direct_fact_comes_before_a_detour_that_has_more_words(graph, tmp_path):
    edges = ["Ida Marsh,Owen Pike,knows", "Owen Pike,Oslo,lives_in", "Ida Marsh,Tartu,lives_in"]
    files = {"edges.csv": "\n".join(["source,target,type", *edges])}
    graph.load_network(write_folder(tmp_path / "people", files))
    assert lines(graph.ask("Does Ida Marsh live in Oslo?"))[0] == ["Ida Marsh lives in Tartu"]
    assert lines(graph.ask("Where does Pike live?")) == [["Owen Pike lives in Oslo"]]
    assert graph.ask("Where does Rodney Marsh live?").reason


def test_an_answer_accounts_only_for_what_it_shows(films):
    trail = films.ask("Where does the director of Salt Road live?", k=1)
    assert (trail.unmatched, trail.passages[0].score, trail.chains) == (("live",), 0.75, ())
    films.mark_wrong("Ida Marsh", "Tartu")
    assert "have no facts" in films.ask("Tartu").reason


def test_facts_that_are_wrong_or_gone_are_not_given(films, run):
    films.mark_wrong("Ida Marsh", "Night Tide")
    assert lines(films.ask("What has Ida Marsh directed?")) == [["Ida Marsh directed Salt Road"]]
    run("MATCH ({name: 'Ida Marsh'})-[r]->({name: 'Salt Road'}) DELETE r")
    assert "Salt Road" not in films.ask("What has Ida Marsh directed?").to_json()


def test_a_long_list_says_how_many_facts_there_are(graph, tmp_path):
    edges = "source,target,type\n" + "".join(f"Acme,Part {n},makes\n" for n in range(70))
    graph.load_network(write_folder(tmp_path / "parts", {"edges.csv": edges}))
    (passage,) = graph.ask("What does Acme make?")
    assert (len(passage.text.splitlines()), passage.place) == (40, "40 of 70 facts")


def test_rdf_has_classes_and_literals(graph, tmp_path):
    load_turtle(graph, tmp_path, ZOO)
    assert lines(graph.ask("Which animals live in the north pen?")) == [["Leo lives in northPen"]]
    fed, weight = graph.ask("What is the weight of the animal fed by Ann Berg?")
    assert (fed.text, fed.url) == ("Leo fed by Ann Berg", "http://example.org/zoo#ann")
    assert weight.sentences == ["Leo, weightInKg: 190"]


def test_an_attached_graph_shows_no_property_unasked_and_no_secret_at_all(graph, run, driver):
    run(
        "CREATE (:Person {name: 'Ida Marsh', born: date('1961-04-02'), salary: 99, "
        "passwordHash: 'x9z'})-[:DIRECTED {apiKey: 'k1'}]->(:Movie {title: 'Salt Road', "
        "plot: 'Two sisters walk to the sea with a cart of salt.'})"
    )
    before = last_transaction(driver)
    graph.attach()
    assert lines(graph.ask("When was the director of Salt Road born?")) == [
        ["Ida Marsh directed Salt Road"],
        ["Ida Marsh, born: 1961-04-02"],
    ]
    assert "Two sisters" in graph.ask("What is Salt Road?").passages[0].text
    for question in ("Who is Ida Marsh?", "What is the password hash of Ida Marsh?"):
        assert lines(graph.ask(question)) == [["Ida Marsh directed Salt Road"]]
    assert last_transaction(driver) == before


def test_facts_and_texts_share_an_answer(films):
    films.load_text(
        ["Salt Road was shot in a quarry near Tartu.", "The harbour froze."], name="notes"
    )
    directed, shot = (
        films.ask(q) for q in ("Who directed Salt Road?", "Where was Salt Road shot?")
    )
    assert [passage.source for passage in directed] == ["films", "notes"]
    assert [passage.source for passage in shot] == ["notes", "films"]
